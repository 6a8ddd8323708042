; `why` says which fact was unknown or too weak, and what an infer or a cost gave.
(edef narrow Integer Integer)
(edef narrower Integer Integer)
(fact top Integer Integer :merge min)
(infer "top.mask" ((x : Integer) (m : Integer))
  (top (bit_and x m))
  m
  :when (and ($const m) (gte m 0)))
(infer "top.max" ((a : Integer) (b : Integer)) (top (max a b)) (max (top a) (top b)))
(cost "narrow.bits" (x : Integer) (narrow x) (top x))
(rule "narrow.needless" (x : Integer) (narrow x) x :when (lte (top x) 99))
(rule "narrow.more" (x : Integer) (narrow x) (narrower x) :when (lte (top x) 9) :saturate)
(def weak Integer (x : Integer) (narrow (bit_and x 511)))
(def open Integer ((x : Integer) (y : Integer)) (narrow (max (bit_and x 1) y)))
;@ rewrite why narrow.needless $file
;@ shows the fact `top` of \(bit_and x 511\) is 511, by "top.mask"
;@ shows the fact `top` of \(max \(bit_and x 1\) y\) is unknown\n  the fact `top` of y is unknown
;@ rewrite why narrow.more $file
;@ shows the fact `top` of \(bit_and .* 511\) is 511, by "top.mask"
;@ shows the fact `top` of \(max .* is unknown
;@ rewrite why top.mask $file
;@ shows the fact `top` of \(bit_and x 511\) is 511\n
;@ rewrite why top.max $file
;@ shows its value is not a known constant\n  the fact `top` of \(bit_and x 1\) is 1, by "top.mask"\n  the fact `top` of y is unknown
;@ rewrite why narrow.bits $file
;@ shows the cost of \(narrow \(bit_and x 511\)\) is 511
