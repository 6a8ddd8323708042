; A derivative of one overload says nothing of another, whether it fits its own or not.
(def f Float (x : Float) (mul x x))
(def f Float (v : Vec Float) (sum v))
(def f Float ((x : Float) (y : Float)) (mul x y))
(def [fwd [rev f]] Float ((x : Tuple Float Float) (d : Tuple Float Float)) 7.0)
(def [rev [f (Tuple Float Float)]] Float ((x : Float) (y : Float) (d : Float)) 8.0)
(def of_vector Float (x : Float) (index 0 ([rev f] (Vec_init x) x)))
(def of_number Float (x : Float) ([rev f] x x))
(def main Integer ()
  (print (jvp of_vector 3.0 1.0) " " (jvp of_number 3.0 1.0) " " (of_number 3.0) "\n"))
;@ prints 1 7 18
