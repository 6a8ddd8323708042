; Names that the library of version 1 did not have, used in each way that it allowed.
(def round Float (x : Float) (floor (add x 0.5)))
(def transpose String (m : 't) "mine")
(def min Integer (v : Vec 't) (size v))
(edef pow Float (Float Float) :cpp "($1 + $2)" :means (lam ((x : Float) (y : Float)) (add x y)))
(def tan Float (x : Float) (mul 3.0 x))
(edef log1p Float Float :means (lam (x : Float) (mul x x)))
(def clamp Integer ((lo : Integer) (hi : Integer) (x : Integer)) (max lo (min hi x)))
(consumer argmax Integer () (x : Integer) (state (total 0)) (skip (add total x)) total)
(gdef rev [tan Float])

(def twice 't ((matmul : Lam 't 't) (x : 't)) (matmul (matmul x)))
(def variables Integer (n : Integer)
  (let ((a n) (row a)) (let ((column 2) (reshape column)) (loop ceil ((argmin 0)) (if (lt argmin row) (ceil (add argmin reshape)) argmin)))))

(def main Integer ()
  (let ((m (constVec (tuple 1 2) 0.5)) (nearest round))
    (print (round 2.5) " " (map round m) " " (nearest 0.5) " " (transpose m) " " (min (range 3 5)) " " (pow 2.0 3.0) " " (pow 2.0 3) "\n"
           (grad tan 1.0) " " ([rev tan] 1.0 1.0) " " ([fwd log1p] 3.0 1.0) " " (grad (lam (x : Float) (pow x x)) 3.0) "\n"
           (clamp 0 9 5) " " (argmax (range 4)) " " (twice neg 1) " " (variables 3) "\n")))
