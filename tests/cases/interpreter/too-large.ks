; A tensor that memory cannot hold is a trap.
(edef opaque 't 't :effect :means (lam (x : 't) x))
(def main Integer () (print (size (opaque (constVec (opaque (tuple 4294967296 4294967296)) 1)))))
;@ traps too-large\.ks:3:\d+: error: .*memory
