; Updates in place, at indices that come from the data.
(import "data.rules")
(def histogram (Vec Integer) ((v : Vec Integer) (shift : Integer))
  (fold (lam ((counts : Vec Integer) (x : Integer))
          (let (bin (bit_and (add x shift) 255)) (set bin (add (index bin counts) 1) counts)))
        (constVec 256 0) v))
(def main Integer ()
  (let (v (integers 50000))
    (print (sumbuild 6000 (lam (r : Integer) (index 7 (histogram v r)))) "\n")))
