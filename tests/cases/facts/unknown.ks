; What reads an unknown fact does not apply, whatever it would do with the value.
(type T)
(edef leaf T Integer)
(edef blank T (Tuple))
(edef pair T (T T))
(edef mark T (Integer T))
(edef probe T (Integer T) :cost 9)
(fact size Integer T)
(fact odd Bool T)
(infer "size.leaf" (n : Integer) (size (leaf n)) n)
(infer "odd" (x : T) (odd x) (eq (mod (size x) 2) 1))
(infer "size.pair" ((a : T) (b : T)) (size (pair a b)) (if (or (odd a) (odd b)) 1 2))
(rule "negated" (x : T) (probe 1 x) (mark 1 x) :when (not (odd x)))
(rule "always" (x : T) (probe 2 x) (mark 2 x) :when (lte (bit_and (size x) 7) 7))
(rule "either" ((x : T) (y : T)) (probe 3 (pair x y)) (mark 3 x) :when (or (odd x) (odd y)))
(rule "computed" (x : T) (probe 4 x) (mark ($eval (size x)) x))
(rule "of.a.vector" ((x : T) (v : Vec Integer))
  (probe (size v) x)
  (mark 5 x)
  :when (gte (size v) (size x)))
(def unknown (Tuple T T T T) ()
  (tuple (probe 1 (blank)) (probe 2 (blank)) (probe 4 (blank)) (probe 4 (pair (leaf 1) (blank)))))
(def known (Tuple T T T T T) (v : Vec Integer)
  (tuple (probe 1 (leaf 2))
         (probe 2 (leaf 2))
         (probe 3 (pair (blank) (leaf 1)))
         (probe 4 (leaf 40))
         (probe (size v) (leaf 0))))
;@ rewrite opt $file --export unknown
;@ hides \(mark\s
;@ rewrite saturate $file --export unknown
;@ hides \(mark\s
;@ rewrite opt $file --export known --until own-rules
;@ hides \(probe\s
;@ shows \(mark 40\s
;@ rewrite saturate $file --export known
;@ hides \(probe\s
;@ shows \(mark 40\s
