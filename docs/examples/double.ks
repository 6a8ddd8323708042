(def perimeter Integer (half : Integer) (mul half 2))
