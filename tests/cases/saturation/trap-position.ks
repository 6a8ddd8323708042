; Two equal calls are one class, yet a trap names the one that failed.
(edef hidden 't 't :effect :means (lam (x : 't) x))
(edef twice Integer Integer :cost 5 :means (lam (x : Integer) (add x x)))
(equiv "twice" (x : Integer) (twice x) (add x x))
(def main Integer ()
  (let ((v (hidden (Vec_init 1))) (k (hidden 4)))
    (print (if (hidden false) (twice (index k v)) (neg (twice (index k v)))))))
;@ traps trap-position.ks:7:63
