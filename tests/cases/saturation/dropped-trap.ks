; A result that traps less may replace a term, but the term must not replace the result elsewhere.
(edef hidden 't 't :effect :means (lam (x : 't) x))
(edef first_of Integer (Integer Integer) :cost 0 :means (lam ((a : Integer) (b : Integer)) a))
(edef dear Integer Integer :cost 50 :means (lam (x : Integer) x))
(edef cheap Integer (Integer Integer) :cost 0 :means (lam ((a : Integer) (b : Integer)) a))
(equiv "first_of" ((a : Integer) (b : Integer)) (first_of a b) a)
(equiv "dear" ((a : Integer) (b : Integer)) (dear (first_of a b)) (cheap a b))
(def f Integer ((v : Vec Integer) (k : Integer))
  (if (lt k (size v)) (first_of k (index k v)) (dear k)))
(def main Integer () (print (f (hidden (Vec_init 1)) (hidden 5)) "\n"))
;@ prints 5
;@ rewrite saturate $file --export f
;@ hides \(def f[\s\S]*\(index
