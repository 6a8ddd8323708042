(import "square.ks")
(def cube_surface Integer (side : Integer) (mul 6 (square side)))
