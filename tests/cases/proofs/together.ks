; The pair costs more than either call, so the saving needs both users to change at once.
(type T)
(edef low T T :cost 20)
(edef high T T :cost 20)
(edef halves (Tuple T T) T :cost 30)
(edef plus T (T T))
(rule "low" (x : T) (low x) (get$1$2 (halves x)) :saturate)
(rule "high" (x : T) (high x) (get$2$2 (halves x)) :saturate)
(def f T (x : T) (let ((y (plus (low x) (high x))) (z (plus (low y) (high y)))) (plus (low z) z)))
;@ rewrite saturate $file --stats $out
;@ shows \(halves x\)[^]*\(halves y\)[^]*\(low z\)
;@ hides \((low|high) [xy]\)
;@ shows "extraction": "optimal"
;@ rewrite opt $file
;@ shows \(halves x\)
;@ hides \(high [^T]
