; A rule does not fire inside the definition that its right side calls, even through another.
(edef hidden 't 't :effect :means (lam (x : 't) x))
(edef slow Integer Integer :cost 50 :means (lam (x : Integer) (mul x 3)))
(def inner Integer (x : Integer) (slow x))
(def fast Integer (x : Integer) (inner x))
(equiv "slow" (x : Integer) (slow x) (fast x))
(def user Integer (x : Integer) (slow (add x 1)))
(def main Integer () (print (user (hidden 4)) "\n"))
;@ prints 15
;@ rewrite saturate $file --export user
;@ shows \(def inner[^\n]*\s*\(slow x\)
;@ hides \(slow \(add
