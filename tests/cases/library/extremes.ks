; The first of equals wins, and a NaN only if it comes first, over a vector and over a stream.
(edef input 't 't :effect :means (lam (x : 't) x))
(def extremes Integer (v : Vec 't)
  (print (min v) " " (argmin v) " " (argmax v) " " (min (drop 0 v)) " " (argmin (drop 0 v)) " " (argmax (drop 0 v))
         "\n"))
(def main Integer ()
  (let ((a (extremes (input (Vec_init 3 1 4 1 4))))
        (b (extremes (input (Vec_init 2.0 $nan -1.0 5.0))))
        (c (extremes (input (Vec_init $nan 1.0))))
        (d (extremes (input (Vec_init 0.0 -0.0)))))
    (print (map (lam (x : Float) (clamp x 0.0 1.0)) (input (Vec_init -1.0 0.5 $inf $nan))) " " (clamp (input 2) 5 3)
           "\n")))
;@ prints 1 1 2 1 1 2
;@ prints -1 2 3 -1 2 3
;@ prints nan 0 0 nan 0 0
;@ prints 0 0 0 0 0 0
;@ prints [0, 0.5, 1, nan] 3
;@ native
