; `rewrite test` holds each infer to its fact's meaning, and lets a rule assume no more than that.
(fact least Integer Integer :merge max :holds gte)
(fact even Bool Integer
  :merge or
  :holds (lam ((x : Integer) (is : Bool)) (and is (eq (bit_and x 1) 0))))
(fact length Integer (Vec 't) :holds (lam ((v : Vec 't) (n : Integer)) (eq (size v) n)))
(fact hunch Bool Integer)
(infer "least.max" ((a : Integer) (b : Integer)) (least (max a b)) (least a))
(infer "least.mask" (m : Integer) (least (bit_and _ m)) 0 :when (gte (least m) 0))
(infer "least.abs" (a : Integer) (least (abs a)) 0)
(infer "least.rare" (a : Integer)
  (least (sub a (mul a 0)))
  (add (least a) 1)
  :when (eq (mul (least a) 3) 2938461))
(infer "even.add" ((a : Integer) (b : Integer)) (even (add a b)) true :when (and (even a) (even b)))
(infer "length.reverse" (v : Vec 't) (length (reverse v)) (length v))
(infer "length.append" ((a : Vec 't) (b : Vec 't)) (length (append a b)) (length a))
(infer "hunch" (a : Integer) (hunch (bit_and a 5)) true)
(cost "abs" (a : Integer) (abs a) 3)
(rule "abs.needless" (a : Integer) (abs a) a :when (gte (least a) 0))
(rule "abs.backwards" (a : Integer) (abs a) (neg a) :when (not (gte (least a) 0)))
(rule "sum.even" ((a : Integer) (b : Integer)) (bit_and (add a b) 1) 0 :when (or (even a) (even b)))
(rule "size.known" (v : Vec 't) (size v) ($eval (length v)))
(rule "by.hunch" (a : Integer) (max a 0) a :when (hunch a))
;@ rewrite test $file
;@ exits 1
;@ shows infer "least.max": proved
;@ shows infer "least.mask": tested on
;@ shows infer "even.add": proved
;@ shows infer "length.reverse": tested on
;@ shows rule "abs.needless": proved
;@ shows rule "size.known": tested on
;@ shows infer "least.abs" failed: what it finds of `least` does not hold\n.*\n  term:   \(abs\s
;@ shows infer "least.rare" failed.*\n.*\n  \(least a\) = 979487
;@ shows infer "length.append" failed
;@ shows rule "abs.backwards" failed
;@ shows rule "sum.even" failed
;@ shows 7 passed, 5 failed
