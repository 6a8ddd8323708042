; A reduction over two vectors.
(import "data.rules")
(def distance Float ((a : Vec Float) (b : Vec Float) (shift : Float))
  (sum (map2 (lam ((x : Float) (y : Float)) (abs (sub (add x shift) y))) a b)))
(def main Integer ()
  (let ((a (floats 4000)) (b (reverse a)))
    (print (sumbuild 60000 (lam (r : Integer) (distance a b (div (to_float r) 65536.0)))) "\n")))
