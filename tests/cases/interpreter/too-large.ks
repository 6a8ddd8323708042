; A tensor that memory cannot hold is an error at its position.
(edef opaque 't 't :effect :means (lam (x : 't) x))
(def main Integer () (print (size (opaque (constVec (opaque (tuple 4294967296 4294967296)) 1)))))
; That is known before its first element.
(def failing (Vec Integer) (n : Integer) (build n (lam (i : Integer) (div 1 i))))
;@ rewrite run $file
;@ exits 1
;@ shows too-large\.ks:3:\d+: error: out of memory
;@ rewrite run $file --native
;@ exits 1
;@ shows too-large\.ks:3:\d+: error: out of memory
;@ rewrite run $file -O0 --entry failing --arg 1000000000000
;@ exits 1
;@ shows out of memory
