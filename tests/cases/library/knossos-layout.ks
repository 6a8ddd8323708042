; Knossos's sparse values, shapes and unzip.
(edef opaque 't 't :effect :means (lam (x : 't) x))
(def main Integer ()
  (let ((v (opaque (Vec_init 1.0 2.0))) (units (constVec 2 (tuple))))
    (print (delta 1 1 v) (delta 0 1 v) (deltaVec 2 1 v) (deltaVec 2 5 1.0) (deltaVec (tuple 2 2) (tuple 1 0) 3)
           (diag 2 3 to_float) "\n"
           (unzip (zip v (range 2))) " " (shape (tuple 1 (tuple 2.0))) " " (shape v) " "
           (shape (tuple (constVec (tuple 4 5) 0) v 1)) " " (shape (Vec_init v (take 1 v))) "\n"
           (buildFromSparse units 3 (lam (i : Integer) (tuple (mod i 2) 1.5)))
           (buildFromSparse (Vec_init units units) 2 (lam (i : Integer) (tuple 1 v)))
           (buildFromSparseTupled (tuple units units) 2 (lam (i : Integer) (tuple (tuple i 1.0) (tuple 0 2.0)))) "\n")))
;@ prints [1, 2][0, 0][[0, 0], [1, 2]][0, 0][[0, 0], [3, 0]][[0, 0, 0], [0, 1, 0]]
;@ prints [1, 2],[0, 1]  2 4,5,2, [2, 1]
;@ prints [3, 1.5][[0, 0], [2, 4]][1, 1],[4, 0]
;@ native
