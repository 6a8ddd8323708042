(rule "double" (x : Integer) (mul x 2) (add x x))
(goal "twice" (n : Integer) (mul (mul n 2) 2) (add (add n n) (add n n)))

(def perimeter Integer (half : Integer) (mul half 2))
(def norm Float (v : Vec Float) (sqrt (dot v v)))
(def main Integer () (print (grad norm (Vec_init 3.0 4.0)) "\n"))
