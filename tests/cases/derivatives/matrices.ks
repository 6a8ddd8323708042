; Derivatives through the functions of matrices, and at the edges of the functions of Floats.
(alias Matrix (Tensor 2 Float))
(def mixed Float (m : Matrix)
  (add (add (sum (map tanh (matmul (transpose m) m))) (matmul (row 1 m) (matmul (column 0 m) m)))
       (mul (min (matmul (reshape (tuple 3 -1) m) (column 2 m))) (sum [[(clamp (index (tuple 0 1) m) -1.0 1.0) 2.0]]))))
(def main Integer ()
  (let ((m [[0.1 -0.2 0.3] [0.4 0.5 -0.6]]) (dm [[1e-7 2e-7 -1e-7] [3e-7 -2e-7 1e-7]]))
    (print (lt ($check mixed [rev mixed] m dm 1.0) 1e-4)
           (lt (abs (sub (jvp mixed m dm) (ts_dot (grad mixed m) dm))) 1e-18) " "
           (grad (lam (a : Matrix) (sum (matmul a [[1.0 2.0] [3.0 4.0]]))) [[0.0 0.0]]) " "
           (grad (lam (v : Vec Float) (min v)) (Vec_init 2.0 1.0 1.0)) " "
           (grad (lam ((x : Float) (lo : Float) (hi : Float)) (clamp x lo hi)) (tuple 1.0 0.0 1.0)) "\n"
           ([rev pow] (tuple 0.0 2.0) 1.0) " " ([rev pow] (tuple 0.0 0.0) 1.0) " "
           (grad (lam (x : Float) (pow x 3.0)) -2.0) " " (jvp (lam (x : Float) (pow x 3.0)) -2.0 1.0) " "
           ([rev atan2] (tuple 1e200 1e200) 1.0) " " ([rev atan2] (tuple 0.0 0.0) 0.0) " "
           (grad (lam (s : Float) (mul s (random_uniform 0 0))) 1.0) "\n")))
;@ prints 11 [[3, 7]] [0, 1, 0] 1,0,0
;@ prints 0,0 0,0 12 12 5e-201,-5e-201 0,0 0.652448
