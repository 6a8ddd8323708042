(def square Integer (x : Integer) (mul x x))
