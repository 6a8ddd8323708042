; A trap inside the library is reported at the call.
(edef opaque 't 't :effect :means (lam (x : 't) x))
(def main Integer () (let (started (print "started\n")) (print (max (constVec (opaque 0) 1.0)))))
;@ prints started
;@ traps library-trap\.ks:3:64: error: an empty vector has no largest element
;@ native
