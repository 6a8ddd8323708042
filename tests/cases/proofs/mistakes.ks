(equiv "both ways" (a : Integer) (neg a) (sub 0 a) :subsume)
(rule "bare" (a : Float) (sin a) a :with (cos a))
(rule "none" (a : Float) (sin a) a :with ())
(rule "twice" (a : Float) (sin a) a :with ((cos a)) :with ((exp a)))
(rule "unbound" ((a : Float) (b : Float)) (sin a) b :with ((cos a)))
(rule "effect" (a : Float) (sin a) a :with ((print a)))
(rule "pair" (a : Float) (tuple (sin a) (cos a)) (tuple a a) :apart :saturate)
(goal "limit" () 1 1 :nodes -1)
(goal "option" () 1 1 :exact)
(goal "short" () 1)
;@ rewrite check $file
;@ exits 1
;@ shows :1:52: error: `:subsume` is an option of a `rule`
;@ shows :2:43: error: expected a pattern in its own brackets
;@ shows :3:42: error: `:with` takes a list of patterns
;@ shows :4:53: error: a rule has one `:with`
;@ shows :5:\d+: error: `b` is not in the left side
;@ shows :6:45: error: a rule with `:with` cannot match an effect
;@ shows :7:69: error: `:saturate` makes a rule run in an e-graph
;@ shows :8:29: error: `:nodes` takes a whole number
;@ shows :9:23: error: unknown option `:exact`
;@ shows :10:1: error: expected \(goal "NAME" PARAMETERS TERM TERM\)
