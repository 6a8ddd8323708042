; The terms of a sum must be of one size.
(edef opaque 't 't :effect :means (lam (x : 't) x))
(def main Integer () (print (sumbuild (opaque 2) (lam (i : Integer) (deltaVec (add i 1) 0 1.0)))))
;@ traps unequal-terms\.ks:3:\d+: error: the terms of a sum differ in size
;@ native
