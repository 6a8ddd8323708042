; A recursive merge sort.
(import "../kernels/data.rules")
(def merge (Vec Float) ((a : Vec Float) (b : Vec Float))
  (loop next ((i 0) (j 0) (out (constVec (add (size a) (size b)) 0.0)))
    (cond ((eq (add i j) (size out)) out)
          ((if (eq j (size b))
               true
               (if (eq i (size a)) false (lte (index i a) (index j b))))
           (next (add i 1) j (set (add i j) (index i a) out)))
          (else (next i (add j 1) (set (add i j) (index j b) out))))))
(def sorted (Vec Float) (v : Vec Float)
  (if (lte (size v) 1)
      v
      (let (half (div (size v) 2))
        (merge (sorted (take half v)) (sorted (drop half v))))))
(def main Integer ()
  (print (sumbuild 60 (lam (round : Integer) (index round (sorted (floats (add 100000 round)))))) "\n"))
