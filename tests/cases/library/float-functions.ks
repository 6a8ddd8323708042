; Each line is printed twice: folded by the optimiser, and computed when the program runs.
(edef input 't 't :effect :means (lam (x : 't) x))
(def values Integer (of : Lam Float Float)
  (print (round (of 0.5)) " " (round (of 1.5)) " " (round (of 2.5)) " " (round (of -0.5)) " "
         (round (of 0.49999999999999994)) " " (round (of $nan)) " " (ceil (of -0.5)) " " (ceil (of 1.25)) " "
         (ceil (of -$inf)) " " (tan (of 1.0)) " " (log1p (of 1e-20)) " " (log1p (of -1.0)) " " (expm1 (of 1e-20)) " "
         (atan2 (of 1.0) 0.0) " " (atan2 (of -0.0) -1.0) " " (pow (of 2.0) 0.5) " " (pow (of -8.0) 0.5) " "
         (pow (of -2.0) 3.0) " " (pow (of $nan) 0.0) " " (pow (of 0.0) -1.0) "\n"))
(def main Integer () (add (values (lam (x : Float) x)) (values input)))
;@ prints 0 2 2 -0 0 nan -0 2 -inf 1.55741 1e-20 -inf 1e-20 1.5708 -3.14159 1.41421 nan -8 1 inf
;@ prints 0 2 2 -0 0 nan -0 2 -inf 1.55741 1e-20 -inf 1e-20 1.5708 -3.14159 1.41421 nan -8 1 inf
;@ native
