; A rule gives a let's variable another value. What was known of the old one must not be used.
(edef narrow Integer Integer :means (lam (x : Integer) (min x 99)))
(fact top Integer Integer :merge min)
(infer "top.mask" ((x : Integer) (m : Integer))
  (top (bit_and x m))
  m
  :when (and ($const m) (gte m 0)))
(rule "narrow.needless" (x : Integer) (narrow x) x :when (lte (top x) 99))
(rule "narrow.small" (x : Integer) (narrow (add x 1)) (add x 1) :when (lte (top x) 6))
; Wrong as it stands, but it is the result that counts here.
(rule "widen" ((x : Integer) (body : Lam Integer Integer))
  (let (v (bit_and x 7)) (body v))
  (let (v (bit_and x 1023)) (neg (narrow (body v)))))
(def f Integer (x : Integer) (let (v (bit_and x 7)) (min (narrow (add v 1)) (min v v))))
(infer "top.min" ((a : Integer) (b : Integer)) (top (min a b)) (top b))
;@ rewrite opt $file --until own-rules
;@ shows \(neg \(narrow \(min
