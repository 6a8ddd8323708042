; Wrapping, division, floats, optionals, field elements, strings and odd names.
(edef opaque 't 't :effect :means (lam (x : 't) x))
(def x-y Integer (int : Integer) (neg (neg int)))
(def x_y Integer (EOF : Integer) (sub 0 EOF))
(def move String (s : Tuple String) (get$1$1 s))
(def which Integer (x : Integer) 1)
(def which Integer (x : Float) 2)
(def which Integer (x : Bool) 3)
(def which Integer (x : String) 4)
(def which Integer ((p : Tuple Integer Integer) (c : Integer)) 5)
(def which Integer ((a : Integer) (p : Tuple Integer Integer)) 6)
(def integers Integer ((a : Integer) (b : Integer))
  (print (add a b) " " (sub a b) " " (mul a b) " " (div a b) " " (mod a b) " " (neg a) " " (abs a) " " (shl a b) " "
         (shr a b) " " (shr a 3) " " (div a 4) " " (mod a 4) " " (div a -1) " " (bit_xor a (bit_or b 6)) " "
         (eq (lt a b) (not (gt a b))) " " (eq a a) " " (lt a (add a 1)) " " (random_bits a b) " " (random_uniform a b)
         " " (random_normal a b) "\n"))
(def floats Integer (x : Float)
  (print (neg x) " " (abs x) " " (sqrt x) " " (floor x) " " (exp x) " " (log x) " " (pow x 2) " " (erf x) " " (ceil x)
         " " (round x) " " (tan x) " " (log1p x) " " (expm1 x) " " (atan2 x -1.0) " " (pow x 1.5) " "
         (if (lt x 1.0) 1 2) (if (not (gte x 1.0)) 3 4) " " (sub x (sub 1.0 -2.0)) " " (div x (mul x 3.0)) "\n"))
(def main Integer ()
  (let ((least (opaque -9223372036854775808))
        (a (integers least -1))
        (b (integers 9223372036854775807 65))
        (c (integers -7 2))
        (d (floats (opaque 0.3)))
        (e (floats (opaque $nan)))
        (f (floats -$inf))
        (g (floats -0.0))
        (big (felt (opaque -2)))
        (none (opaque (missing Integer))))
    (print (mul 100000 100000) " " (shl 1 40) " " (x-y 1) (x_y 2) " " (which 1) (which 1.0) (which true) (which "a")
           (which (tuple 1 2) 3) (which 1 (tuple 2 3)) " " (move (tuple "é\"\\??/")) " " (eq (opaque "a") "a") " "
           (if (opaque true) "long" "") " " (mul big big) " " (add big big) " " (neg big) " " (sub (felt 1) big) " "
           (add none (some 1)) " " (or_else none 4) " " (is_missing none) " " (some (tuple 1 (some 2.5))) " "
           (eq (tuple none 1) (tuple none 1)) " " (tuple) (tuple (tuple 1 2) ($dummy (Tuple Float (Vec Bool)))) " "
           (to_integer (opaque -2.9)) " " (to_float least) "\n")))
