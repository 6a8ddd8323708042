(def perimeter Integer ((w : Integer) (h : Integer)) (mul (add w h) 2))
