; Sums of sparse terms take time in proportion to the number of terms. Built in full, these would take 10^11 steps.
(edef opaque 't 't :effect :means (lam (x : 't) x))
(def gather (Vec Float) ((n : Integer) (at : Vec Integer))
  (sumbuild (size at) (lam (i : Integer) (deltaVec n (index i at) 1.5))))
(def both (Tuple Float (Vec Float) (Vec (Vec Float))) (n : Integer)
  (sumbuild n (lam (i : Integer)
    (let (x (to_float (mod i 3)))
      (tuple x
             (if (eq (mod i 2) 0) (deltaVec n (div i 2) x) (constVec n 0.0))
             (deltaVec 2 (mod i 2) (deltaVec n i x)))))))
(def picks Float (n : Integer)
  (sumbuild n (lam (j : Integer) (sumbuild n (lam (i : Integer) (delta j i (to_float (mod i 2))))))))
(def main Integer ()
  (let ((n (opaque 300000)) ((total halves rows) (both n)))
    (print (sum (gather n (map (lam (i : Integer) (div i 2)) (range n)))) " " total " " (sum halves) " " (map sum rows)
           " " (picks n) "\n")))
;@ optimised-only
;@ prints 450000 300000 150000 [150000, 150000] 150000
;@ native
