(edef over Integer (Integer Integer))
(rule "over.self" (a : Integer) (over a a) 1)
(rule "over.zero" (a : Integer) (over 0 a) 0)
(rule "sub.self" (a : Integer) (sub a a) 0)
(rule "harmless" (a : Integer) (neg (neg a)) a)
(def f Integer (x : Integer) (neg (neg (over (sub x x) 0))))
(goal "anything" (x : Integer) (over (sub x x) 0) x)
;@ rewrite saturate $file
;@ exits 1
;@ shows contradiction.ks:6:1: error: "over.self" and "over.zero" make 0 equal to 1
;@ shows :3:1: note: 0 = \(over 0 0\) by "over.zero", reversed[^]*:2:1: note: \(over 0 0\) = 1 by "over.self"
;@ hides harmless
;@ rewrite prove $file
;@ exits 1
;@ shows contradiction.ks:7:1: error: .* make 0 equal to 1
