; How print writes each type.
(edef opaque 't 't :effect :means (lam (x : 't) x))
(def main Integer ()
  (print (opaque (tuple 1.5 100000.0 1000000.0 0.00001234567 (neg $nan) -$inf)) "\n"
         (opaque (tuple true (tuple "text" (felt -1)) (some 2) (missing Float))) "\n"
         (constVec (opaque (tuple 2 0)) 1) (constVec (opaque (tuple 0 2)) 1) (constVec (opaque (tuple 1 2 1)) 1) "\n"))
;@ prints 1.5,100000,1e+06,1.23457e-05,nan,-inf
;@ prints 1,text,18446744069414584320,2,missing
;@ prints [[], []][][[[1], [1]]]
;@ native
