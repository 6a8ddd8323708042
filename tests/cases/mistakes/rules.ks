(rule "a" ((x : Float) (y : Float)) (neg x) x :when (lt y 0.0))
(rule "b" (v : Vec 't) (size v) (index 0 v))
(rule "c" ((x : 'ts) ...) (tuple x ...) (tuple x))
(rule "d" (x : Float) (neg x) (add _ x))
(rule "e" (x : Float) (neg x) x :when x)
;@ rewrite check $file
;@ exits 1
;@ shows :1:25: error: `y` is not in the left side
;@ shows :2:33: error: the left side is Integer, but the right side is 't
;@ shows :3:48: error: `x` is a sequence
;@ shows :4:36: error: `_` can only stand in a pattern
;@ shows :5:39: error: a guard must be Bool, not Float
