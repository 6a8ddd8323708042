; A loop whose counter wraps around has a record for each of its turns.
(def power Float (x : Float)
  (while ((i 9223372036854775806 (add i 1)) (y x (mul y y)))
    (ne i -9223372036854775807)
    y))
(def main Integer () (print (grad power 1.0) "\n"))
;@ prints 8
