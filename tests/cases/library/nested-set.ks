; An element of a row is set in place. Copying the row each time would take 10^11 steps.
(edef opaque 't 't :effect :means (lam (x : 't) x))
(def count (Vec (Vec Integer)) ((table : Vec (Vec Integer)) (k : Integer))
  (let ((i (mod k 2)) (j (div k 4)))
    (set i (set j (add (index j (index i table)) 1) (index i table)) table)))
(def main Integer ()
  (let ((n (opaque 300000)) (empty (constVec 2 (constVec n 0))))
    (print (map sum (fold count empty (range n))) (map sum empty) "\n")))
;@ optimised-only
;@ prints [150000, 150000][0, 0]
;@ native
