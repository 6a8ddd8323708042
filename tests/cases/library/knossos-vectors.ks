; Knossos's functions of vectors and matrices.
(edef opaque 't 't :effect :means (lam (x : 't) x))
(def main Integer ()
  (let ((v (opaque (Vec_init 1.0 4.0 4.0)))
        (m (build (opaque (tuple 2 3)) (lam ((i : Integer) (j : Integer)) (to_float (add i j))))))
    (print (sub v v) (sub v 1.0) (mul 2.0 v) (exp (sub v v)) " " (mul 1.5 2) " " (dot v v) " " (max v) " " (imax v) "\n"
           (mul m v) ([rev mul] (tuple m v) (Vec_init 1.0 2.0)) "\n"
           (pi) " " ([fwd lgamma] 2.0 0.0) " " ($ranhashdoub (opaque 0)) " " ($ranhashdoub (opaque 1)) " "
           ($ranhashdoub (opaque 2)) "\n")))
;@ prints [0, 0, 0][0, 3, 3][2, 8, 8][1, 1, 1] 3 33 4 1
;@ prints [12, 21][[1, 4, 4], [2, 8, 8]],[2, 5, 8]
;@ prints 3.14159 0 0.4815 0.744771 0.284845
;@ native
