; Shared work counts once: factoring pays only where the products are not needed anyway.
(edef times Integer (Integer Integer) :cost 10)
(edef both Integer (Integer Integer Integer))
(equiv "factor" ((a : Integer) (b : Integer) (c : Integer))
  (add (times a b) (times a c))
  (times a (add b c)))
(def alone Integer ((a : Integer) (b : Integer) (c : Integer)) (add (times a b) (times a c)))
(def needed Integer ((x : Integer) (y : Integer) (z : Integer))
  (let ((p (times x y)) (q (times x z))) (both p q (add p q))))
;@ rewrite saturate $file
;@ shows \(times a \(add b c\)\)
;@ hides \(add y z\)
