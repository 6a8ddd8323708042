(type T)
(edef old T T)
(edef new T T :cost 9)
(edef wrap T T)
(edef free T T :cost 0)
(edef plus T (T T))
(edef stuck T T)
(edef same T T :cost 0)
(edef each T (Lam T T))
(edef zero Integer (Tuple) :cost 5)
(rule "retire" (a : T) (old a) (new a) :subsume)
(rule "late" (a : T) (wrap (old a)) (free a) :with ((new a)))
(rule "circular" (a : T) (stuck a) (wrap (stuck a)) :subsume)
(rule "same" (a : T) (same a) a)
(rule "zero" () 0 (zero) :subsume)

; What is subsumed is not extracted, however cheap, and not matched from then on.
(def dearer T (x : T) (wrap (old x)))
(def under_lam T () (each (lam (x : T) (old (same x)))))
(def literal Integer () 0)
; A class that has no other term keeps it.
(def only T (y : T) (stuck y))
(test "retires" (x : T) (old x) (new x))
;@ rewrite saturate $file --best 3
;@ shows \(def dearer T \(x : T\)\s+\(wrap \(new x\)\)\)
;@ shows \(lam \(x : T\) \(new x\)\)
;@ shows \(def literal Integer \(\)\s+\(zero\)\)
;@ shows \(def only T \(y : T\)\s+\(stuck y\)\)
;@ hides \((old|free) [x(]
;@ rewrite saturate $file --egraph $out
;@ shows "op": "old".*"subsumed": true
;@ rewrite test $file
;@ shows 6 passed, 0 failed
