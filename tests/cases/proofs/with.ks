; The other patterns must match elsewhere in the same definition, and in scope.
(edef sine Float Float :cost 20 :means (lam (x : Float) (sin x)))
(edef cosine Float Float :cost 20 :means (lam (x : Float) (cos x)))
(edef both (Tuple Float Float) Float :cost 15 :means (lam (x : Float) (tuple (sin x) (cos x))))
(rule "sine.shared" (x : Float) (sine x) (get$1$2 (both x)) :with ((cosine x)))
(rule "cosine.shared" (x : Float) (cosine x) (get$2$2 (both x)) :with ((sine x)))

(def inside (Vec Float) (n : Integer)
  (build n (lam (i : Integer) (mul (sine (to_float i)) (cosine (to_float i))))))
(def side_by_side (Tuple (Vec Float) (Vec Float)) (n : Integer)
  (tuple (build n (lam (i : Integer) (sine (to_float i)))) (build n (lam (j : Integer) (cosine (to_float j))))))
(def one Float () (sine 1.0))
(def other Float () (cosine 1.0))
(test "shares" (a : Float)
  (add (sine a) (cosine a))
  (let (t (both a)) (add (get$1$2 t) (get$2$2 t))))
(test "needs both" ((a : Float) (b : Float)) (add (sine a) (cosine b)) unchanged)

(def main Integer () (print (inside 2) "\n"))
;@ prints [0, 0.454649]
;@ rewrite saturate $file --export inside
;@ shows \(both \(to_float i\)\)
;@ rewrite saturate $file --export side_by_side --export one --export other
;@ hides \(both [(1]
;@ rewrite test $file
;@ shows rule "sine.shared": proved
;@ shows 4 passed, 0 failed
;@ rewrite why sine.shared $file --export one --export inside
;@ shows near miss in phase algebra: \(sine 1.0\)\n  the guard :with \(\(cosine x\)\) is false
;@ shows 1 firing, 1 near miss
;@ rewrite check $file
;@ hides warning
