; Equal terms share their facts, and what a class learns late climbs through any number of old nodes.
(type T)
(edef twist T T)
(edef pad T T)
(edef seal T T :cost 9)
(edef check T T)
(fact sealed Bool T :merge or)
(infer "sealed.seal" (x : T) (sealed (seal x)) true)
(infer "sealed.pad" (x : T) (sealed (pad x)) (sealed x))
(rule "twist.twice" (x : T) (twist (twist x)) (seal x) :saturate)
(rule "check.needless" (x : T) (check x) x :when (sealed x))
(def late T (x : T) (check (pad (pad (pad (pad (pad (pad (pad (pad (twist (twist x))))))))))))
(def never T (x : T) (check (pad (twist x))))
(goal "by a late fact" (x : T) (check (pad (twist (twist x)))) (pad (twist (twist x))))
;@ rewrite saturate $file --export late --stats $out
;@ hides \((check|seal)\s
;@ shows "stop": "saturated"
;@ rewrite opt $file --export late
;@ hides \(check\s
;@ rewrite saturate $file --export never
;@ shows \(check \(pad
;@ rewrite prove $file
;@ shows \(check \(pad \(seal x\)\)\)
;@ shows 1 proved, 0 not proved
