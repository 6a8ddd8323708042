; Lambdas and names of functions can be passed, bound and called, and are resolved at compile time.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def compose 'c ((f : Lam 'b 'c) (g : Lam 'a 'b) (x : 'a)) (f (g x)))
(def depth Integer ((step : Lam Integer Integer) (n : Integer))
  (if (lte n 1) 0 (add 1 (depth step (step n)))))
(def repeat 't ((f : Lam 't 't) (n : Integer) (x : 't)) (if (eq n 0) x (repeat f (sub n 1) (f x))))
(def main Integer ()
  (let ((k (hide 3)) (flip neg) (shift (lam (x : Integer) (add x k))))
    (print (compose neg to_float k) " " (flip 1.5) (flip k) " " (compose shift shift 0) " "
           (depth (lam (n : Integer) (div n k)) 81) " " (repeat shift (hide 200000) 0) " "
           (map [abs Integer] (Vec_init -1 k)) " " ((lam ((a : Integer) (b : Integer)) (sub a b)) k 1) "\n")))
;@ native
;@ prints -3 -1.5-3 6 4 600000 [1, 3] 2
