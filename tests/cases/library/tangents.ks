; Arithmetic and sums through tuples and tensors.
(edef opaque 't 't :effect :means (lam (x : 't) x))
(def main Integer ()
  (let ((x (opaque (tuple 1.0 (Vec_init 2.0 3.0) (tuple))))
        (rows (opaque (Vec_init (Vec_init 1.0 -0.0) (Vec_init 2.0 -0.0)))))
    (print (ts_add x x) " " (ts_neg x) " " (ts_scale 2.0 x) " " (ts_dot x x) " "
           (ts_add (tuple 1 2.0) (tuple (tuple) 0.5)) "\n"
           (sum rows) rows (sum (take 0 rows)) " " (sumbuild (tuple 2 2) (lam (i : Tuple Integer Integer) i)) " "
           (sumbuild 3 (lam (i : Integer) (tuple 1.5 (Vec_init (constVec 2 i))))) "\n")))
;@ prints 2,[4, 6], -1,[-2, -3], 2,[4, 6], 14 1,2.5
;@ prints [3, 0][[1, -0], [2, -0]][] 2,2 4.5,[[3, 3]]
;@ native
