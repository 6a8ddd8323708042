(type T)
(edef slow T T :cost 9)
(edef fair T T :cost 5)
(edef quick T T :cost 2)
(edef plus T (T T))
(edef flip T T)
(edef each T (Lam T T))
(rule "slow.fair" (a : T) (slow a) (fair a))
(rule "fair.quick" (a : T) (fair a) (quick a))
(rule "flip.twice" (a : T) (flip (flip a)) a)

(def few T (x : T) (slow x))
(def few_2 T (x : T) x)
(def shared T (y : T) (let (t (slow y)) (plus t t)))
(def cyclic T (z : T) (flip (flip z)))
(def bound T () (each (lam (v : T) (fair v))))
(def effect Integer (n : Integer) (print (add n 0)))
(rule "add.zero" (a : Integer) (add a 0) a)
;@ rewrite saturate $file --best 4
;@ shows \(def few T \(x : T\)\s+\(quick x\)\)\s+\(def few_2_ T \(x : T\)\s+\(fair x\)\)\s+\(def few_3 T \(x : T\)\s+\(slow x\)\)
;@ hides few_4|few_2_2|bound_3
;@ shows \(def shared_2 T \(y : T\)\s+\(let \(t \(fair y\)\)
;@ shows \(def shared_3 T \(y : T\)\s+\(let \(t \(quick y\)\)\s+\(plus t \(fair y\)\)
;@ shows \(def cyclic_3 T \(z : T\)\s+\(flip \(flip \(flip \(flip z\)
;@ shows \(def bound_2 T \(\)\s+\(each \(lam \(v : T\) \(fair v\)
;@ shows \(def effect_2 Integer \(n : Integer\)\s+\(print \(add n 0\)\)
;@ rewrite saturate $file --explain
;@ shows ; effect: optimal extraction\n;   \(print \(add n 0\)\)\n; = \(print n\)  by add.zero\n
;@ rewrite saturate $file --export few --egraph $out
;@ shows "1.1": \{"op": "fair", "children": \["0.0"\], "eclass": "1", "cost": 5\}
;@ shows "root_eclasses": \["1"\]
;@ rewrite saturate $file --best 0
;@ exits 1
;@ shows --best: expected a number from 1 to 1000
;@ rewrite saturate $file --proofs $out --egraph $out
;@ exits 2
;@ shows two outputs would go to
