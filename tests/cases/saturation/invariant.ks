; Work that does not depend on a loop's variable counts once, so operands are regrouped to make some.
(equiv "mul.swap" ((a : Integer) (b : Integer)) (mul a b) (mul b a))
(equiv "mul.group" ((a : Integer) (b : Integer) (c : Integer)) (mul (mul a b) c) (mul a (mul b c)))
(def f (Vec Integer) ((n : Integer) (p : Integer) (q : Integer))
  (build n (lam (i : Integer) (mul (mul p i) q))))
;@ rewrite saturate $file
;@ shows \(mul (p q|q p)\)
