; Each dimension of an index is checked, not only the offset.
(edef opaque 't 't :effect :means (lam (x : 't) x))
(def main Integer () (print (index (tuple 0 (opaque 3)) (opaque (constVec (tuple 2 3) 1)))))
;@ traps matrix-trap\.ks:3:29: error: index 3 is out of range for size 3
;@ native
