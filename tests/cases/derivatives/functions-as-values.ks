; The function to differentiate may come from anywhere that is known at compile time.
(def descend Float ((f : Lam Float Float) (n : Integer) (x : Float))
  (if (eq n 0) x (let (y (descend f (sub n 1) x)) (sub y (mul 0.25 (grad f y))))))
(def second Float ((fs : Tuple (Lam Float Float) (Lam Float Float)) (x : Float))
  (grad (get$2$2 fs) x))
(def with_square Float (use : Lam (Lam Float Float) Float) (use (lam (x : Float) (mul x x))))
(edef slope Float ((Lam Float Float) Float)
  :means (lam ((f : Lam Float Float) (x : Float)) (jvp f x 1.0)))
(transformer slopes Float (f : Lam Float Float) (x : Float)
  (yield (grad f x)))
(transformer sine_slopes Float () (x : Float)
  (yield (grad sin x)))
(edef marked Float Float)
(rule "a rule that differentiates" (x : Float) (marked x) (grad (lam (y : Float) (mul y y)) x))
(def by_rule Float (x : Float) (marked x))
(def main Integer ()
  (let ((c 3.0) (bowl (lam (x : Float) (pow (sub x c) 2))))
    (print (descend bowl 2 7.0) " " (second (tuple bowl (lam (x : Float) (mul c x))) 1.0) " "
           (with_square (lam (f : Lam Float Float) (grad f c))) " " (slope bowl 4.0) " "
           (slopes bowl (Vec_init 3.0 5.0)) " " (sine_slopes (Vec_init 0.0)) " "
           (grad (lam (x : Float) (descend bowl 2 x)) 7.0) "\n")))
;@ prints 4 3 6 2 [0, 4] [1] 0.25
;@ rewrite run $file --entry by_rule --arg 4.0
;@ shows ^8
;@ rewrite emit $file --export descend
;@ exits 1
;@ shows :2:1: error: cannot export `descend`, which may differentiate
