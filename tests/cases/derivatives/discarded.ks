; What a choice discards adds nothing, even where its slope is infinite. Nor does a constant that a choice mixes in.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def both (Tuple Float Float) ((f : Lam Float Float) (x : Float)) (tuple (jvp f x 1.0) (grad f x)))
(def entropy Float (x : Float) (mul x (log x)))
(def bump Float (x : Float) (exp (neg (mul x x))))
(def clip Float ((x : Float) (n : Integer)) (if (eq n 0) (min x 5.0) (add 1.0 (clip x (sub n 1)))))
(def main Integer ()
  (let ((zero (hide 0.0)) (large (hide 1000.0)) (huge (hide $inf)))
    (print (both (lam (x : Float) (min (exp x) 5.0)) large) " " (both (lam (x : Float) (max (entropy x) -1.0)) zero) " "
           (both (lam (x : Float) (clip (exp x) 2)) large) " "
           (both (lam (x : Float) (index (to_integer zero) (map exp (Vec_init (sub x x) x)))) large) " "
           (grad (lam (v : Vec Float) (sum (filter (lam (y : Float) (eq y y)) (map entropy v))))
                 (hide (Vec_init 1.0 0.0)))
           "\n"
           (both (lam (x : Float) (sum (map bump (Vec_init x huge)))) 1.0) " "
           (both (lam (x : Float) (add x (bump (if (gt x zero) huge x)))) 1.0) " "
           (both (lam (x : Float) (while ((i 0 (add i 1)) (y huge x) (s 0.0 (add s (bump y)))) (lt i 2) s)) 1.0) "\n"
           ; A zero that is a true value still has a derivative.
           (grad (lam (x : Float) (jvp (lam (y : Float) (mul y y)) 3.0 x)) zero) " "
           (grad (lam (x : Float) (vjp (lam (y : Float) (max (mul y y) 1.0)) 3.0 x)) zero) "\n")))
;@ prints 0,0 0,0 0,0 0,0 [1, 0]
;@ prints -0.735759,-0.735759 1,1 -0.735759,-0.735759
;@ prints 6 6
