; None of these makes a tensor.
(alias Matrix (Tensor 2 Float))
(def row_total Float ((i : Integer) (m : Matrix)) (sum (row i m)))
(def column_peak Float ((j : Integer) (m : Matrix)) (max (column j m)))
(def crossing Float ((i : Integer) (m : Matrix)) (dot (row i m) (column i m)))
(def mirrored Float ((i : Integer) (j : Integer) (m : Matrix)) (index (tuple i j) (transpose m)))
(def turned_row Float (m : Matrix) (sum (row 0 (transpose m))))
(def corner Float ((a : Matrix) (b : Matrix)) (index (tuple 0 0) (matmul a (transpose b))))
(def flat_total Float (m : Matrix) (sum (map exp (reshape -1 m))))
(def nearest Integer ((x : Float) (v : Vec Float))
  (argmin (map (lam (y : Float) (abs (sub x y))) v)))
(def best Integer (m : Matrix) (argmax (row 0 m)))
(def least_positive Float (v : Vec Float) (min (filter (lam (x : Float) (gt x 0.0)) v)))
(def noise Float (n : Integer)
  (sum (map (lam (i : Integer) (clamp (random_normal 1 i) -1.0 1.0)) (range n))))
;@ rewrite opt $file --until tidy
;@ shows \(def noise
;@ hides \(build|\$push|constVec
