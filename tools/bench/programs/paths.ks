; All shortest paths, by Floyd and Warshall, in a vector of rows that is updated in place.
(alias Rows (Vec (Vec Float)))
(def at Float ((d : Rows) (i : Integer) (j : Integer)) (index j (index i d)))
(def through Rows ((d : Rows) (k : Integer))
  (fold (lam ((d : Rows) (i : Integer))
          (let (to_k (at d i k))
            (fold (lam ((d : Rows) (j : Integer)) (set i (set j (min (add to_k (at d k j)) (at d i j)) (index i d)) d))
                  d
                  (range (size d)))))
        d
        (range (size d))))
(def main Integer ()
  (let ((n 700)
        (edges (build n (lam (i : Integer)
                 (build n (lam (j : Integer) (to_float (mod (mul (add (mul i 31) j) (add i (mul j 17))) 1009))))))))
    (print (sum (map (lam (row : Vec Float) (sum row)) (fold through edges (range n)))) "\n")))
