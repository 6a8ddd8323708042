; Costs add up exactly, so a sum past 2^64 neither wraps round nor hides a saving of 1 beneath it.
(type T)
(edef vast T T :cost 9223372036854775807)
(edef two T T :cost 2)
(edef one T T :cost 1)
(edef same T T :cost 5)
(rule "cheaper" (x : T) (two x) (one x))
(rule "dearer" (x : T) (same x) (vast (vast x)))
(def beneath T (x : T) (vast (vast (vast (two x)))))
(def instead T (y : T) (same y))
;@ rewrite saturate $file
;@ shows \(vast \(vast \(vast \(one x\)
;@ shows \(y : T\)\s+\(same y\)
