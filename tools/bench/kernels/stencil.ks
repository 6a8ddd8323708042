; Smoothing that leaves the two ends alone.
(import "data.rules")
(def smooth (Vec Float) (v : Vec Float)
  (build (size v) (lam (i : Integer)
    (if (or (eq i 0) (eq i (sub (size v) 1)))
        (index i v)
        (mul 0.25 (add (add (index (sub i 1) v) (index (add i 1) v)) (mul 2.0 (index i v))))))))
(def main Integer ()
  (print (while ((step 0 (add step 1)) (v (floats 2000) (smooth v))) (lt step 300000) (sum v)) "\n"))
