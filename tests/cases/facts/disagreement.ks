; Without `:merge` findings must agree, even if nothing reads the fact.
(type Length)
(edef metres Length Float)
(edef feet Length Float)
(edef plus Length (Length Length))
(fact unit String Length)
(infer "unit.metres" (x : Float) (unit (metres x)) "m")
(infer "unit.feet" (x : Float) (unit (feet x)) "ft")
(infer "unit.left" ((a : Length) (b : Length)) (unit (plus a b)) (unit a))
(infer "unit.right" ((a : Length) (b : Length)) (unit (plus a b)) (unit b))
(rule "convert" (x : Float) (feet (neg x)) (metres x) :saturate)
(def fine Length (x : Float) (plus (metres x) (metres 1.0)))
(def mixed Length (x : Float) (plus (metres x) (feet x)))
(def converted Length (x : Float) (feet (neg x)))
;@ rewrite opt $file --export fine
;@ shows \(plus
;@ rewrite opt $file --export mixed
;@ exits 1
;@ shows :13:31: error: the fact `unit` of one term is "m" by "unit.left", but "ft" by "unit.right"
;@ rewrite saturate $file --export converted
;@ exits 1
;@ shows "ft" by "unit.feet", but "m" by "unit.metres"
