#| Imported by program.ks. #| Comments nest. |# |#
(alias Point (Tuple Float Float))
(typeset Scalar Integer Float)
(forall ((Scalar 't)) (def square 't (x : 't) (mul x x)))
(def norm Float (p : Point) (let ((x y) p) (sqrt (add (square x) (square y)))))
