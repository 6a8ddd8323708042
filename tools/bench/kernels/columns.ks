; A vector times a matrix, written column by column.
(import "data.rules")
(def times (Vec Float) ((v : Vec Float) (m : Tensor 2 Float))
  (build (get$2$2 (size m)) (lam (j : Integer)
    (sumbuild (size v) (lam (i : Integer) (mul (index i v) (index (tuple i j) m)))))))
(def main Integer ()
  (let (m (build (tuple 150 150) (lam ((i : Integer) (j : Integer)) (div (to_float (noise (add (mul i 150) j))) 76700.0))))
    (print (while ((step 0 (add step 1)) (v (floats 150) (times v m))) (lt step 15000) (sum v)) "\n")))
