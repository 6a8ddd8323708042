; The slope and the bend of f along d, in each mode. The reference does not read this file, and has its own.

(def slope_forwards Float ((f : Lam 's Float) (x : 's) (d : Tangent 's)) (jvp f x d))
(def slope_backwards Float ((f : Lam 's Float) (x : 's) (d : Tangent 's)) (ts_dot (grad f x) d))

(edef show_derivatives Integer ((Lam 's Float) 's (Tangent 's)) :effect
  :means (lam ((f : Lam 's Float) (x : 's) (d : Tangent 's))
    (let ((value gradient) (value_and_grad f x))
      (show (Vec_init value
                      (slope_forwards f x d)
                      (ts_dot gradient d)
                      (slope_forwards (lam (y : 's) (slope_backwards f y d)) x d)
                      (slope_backwards (lam (y : 's) (slope_backwards f y d)) x d)
                      (slope_backwards (lam (y : 's) (slope_forwards f y d)) x d))))))
