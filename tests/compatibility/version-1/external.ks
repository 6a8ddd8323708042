(edef pow Float (Float Float))
(edef ceil Float Float)
(def f Float (x : Float) (ceil (pow x 2.0)))
