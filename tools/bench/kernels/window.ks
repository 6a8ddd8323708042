; A stretch from the middle of a pipeline.
(import "data.rules")
(def main Integer ()
  (let (v (integers 3000))
    (print (sumbuild 400000 (lam (r : Integer)
             (~> v (map (lam (x : Integer) (bit_xor x r))) (drop (bit_and r 63)) (take 2500) sum)))
           "\n")))
