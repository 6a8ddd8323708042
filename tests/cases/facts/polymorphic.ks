; The subject may be of any type, the value may depend on it, and one name may serve several types.
(typeset Ordered Integer Float)
(edef peak 't (Vec 't))
(forall (Ordered 't) (fact greatest 't (Vec 't) :merge min))
(infer "greatest.constant" ((n : Integer) (x : 't)) (greatest (constVec n x)) x)
(infer "greatest.reverse" (v : Vec 't) (greatest (reverse v)) (greatest v))
(infer "greatest.append" ((a : Vec 't) (b : Vec 't)) (greatest (append a b)) (max (greatest a) (greatest b)))
(infer "greatest.twice" (v : Vec 't) (greatest (append v v)) (greatest v))
(rule "peak.known" (v : Vec 't) (peak v) ($eval (greatest v)))
(test "Integers" (n : Integer) (peak (append (constVec n 3) (reverse (constVec n 8)))) 8)
(test "Floats" (n : Integer) (peak (append (constVec n 0.5) (constVec n 0.5))) 0.5)
(test "not Strings" (n : Integer) (peak (constVec n "a")) unchanged)
(test "with named rules" (n : Integer) (peak (constVec n 1)) 1 :rules ("peak.known"))

(edef describe String 't)
(fact unit String Integer)
(fact unit (Vec String) (Vec 't))
(infer "unit.size" (v : Vec 't) (unit (size v)) "count")
(infer "unit.list" ((x : Integer) ...) (unit (Vec_init x ...)) (Vec_init (unit x) ...))
(rule "describe.last" (v : Vec Integer) (describe v) ($eval (first (reverse (unit v)))))
(test "a sequence" (v : Vec Bool) (describe (Vec_init (size v) (size v))) "count")
(test "one of it unknown" ((v : Vec Bool) (n : Integer)) (describe (Vec_init (size v) n)) unchanged)
(def both (Tuple Float String) (v : Vec Bool)
  (tuple (peak (append (constVec 2 0.5) (constVec 3 1.5))) (describe (Vec_init (size v)))))
;@ rewrite test $file
;@ shows 8 passed, 0 failed
;@ rewrite saturate $file
;@ shows \(tuple 1.5 "count"\)
