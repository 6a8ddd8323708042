; The library's `matmul`, against the loops in the order i, k, j.
(import "data.rules")
(def main Integer ()
  (let (m (reshape (tuple 400 400) (mul 0.005 (floats 160000))))
    (print (while ((step 0 (add step 1)) (power m (matmul power m)))
             (lt step 40)
             (sum power))
           "\n")))
