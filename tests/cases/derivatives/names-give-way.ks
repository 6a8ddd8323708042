; A program may have its own `grad`, and variables named like the new functions.
(def grad Float ((f : Lam Float Float) (x : Float)) (f x))
(def main Integer ()
  (let ((x 1.0) (vjp 2.0))
  (let ((y x) (jvp vjp))
    (print (grad neg y) " " jvp " " ([lib grad] neg 5.0) "\n"))))
;@ prints -1 2 -1
