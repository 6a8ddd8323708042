; A constant adds nothing, not even a NaN. An Optional in the argument or the result is a constant.
(edef hide 't 't :effect :means (lam (x : 't) x))
(edef mystery Float Float)
(def both (Tuple Float Float) ((f : Lam Float Float) (x : Float)) (tuple (jvp f x 1.0) (grad f x)))
(def main Integer ()
  (let ((zero (hide 0.0)) (huge (hide $inf)))
    (print (both (lam (x : Float) (add x (mul huge (sqrt zero)))) 1.0) " "
           (both (lam (x : Float) (sum (map sqrt (Vec_init x zero)))) 4.0) " "
           (both (lam (x : Float) (let (root (sqrt x)) (if (gt x 0.0) (mul 2.0 root) (neg x)))) -1.0) " "
           (both (lam (x : Float) (mul x (lgamma (add 3.0 zero)))) 1.0) " "
           (both (lam (x : Float) (if (gt (lgamma x) 0.0) x 0.0)) 3.0) " " (grad lgamma 3.0) "\n"
           (grad (lam ((x : Float) (o : Optional Float)) (mul x (or_else o 0.0))) (tuple 2.0 (some 3.0))) " "
           (jvp (lam (x : Float) (tuple (some x) x)) 1.0 5.0) " "
           (grad (lam (v : Vec (Optional Float)) (or_else (index 0 v) 0.0)) (Vec_init (some 1.0) (some 2.0))) "\n")))
(def unreached Float (x : Float) (grad (lam (y : Float) (mul y (mystery x))) x))
;@ prints 1,1 0.25,0.25 -1,-1 0.693147,0.693147 1,1 nan
;@ prints 3, ,5 [, ]
;@ rewrite opt $file --export unreached
;@ hides grad
