; Equivalences with binders saturate, match what other rules made under the binder, and weigh loops.
(edef hidden 't 't :effect :means (lam (x : 't) x))
(equiv "mul.swap" ((a : Integer) (b : Integer)) (mul a b) (mul b a))
(equiv "sum.scale" ((n : Integer) (c : Integer) (e : Lam Integer Integer))
  (sumbuild n (lam (i : Integer) (mul c (e i))))
  (mul c (sumbuild n (lam (i : Integer) (e i)))))
(def f Integer ((n : Integer) (k : Integer)) (sumbuild n (lam (j : Integer) (mul (add j 1) k))))
(def g Integer (n : Integer) (sumbuild n (lam (j : Integer) (mul (add j 1) j))))
(def main Integer () (print (f (hidden 4) (hidden 3)) " " (g (hidden 4)) "\n"))
;@ prints 30 20
;@ rewrite saturate $file --export f --stats $out
;@ shows \(mul\s+(k\s+)?\(sumbuild
;@ shows "stop": "saturated"
;@ rewrite saturate $file --export g
;@ hides \(mul\s+\w*\s*\(sumbuild
