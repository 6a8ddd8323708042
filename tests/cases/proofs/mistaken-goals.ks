(goal "types" (x : Integer) x (to_float x))
(goal "effect" (x : Integer) (print x) 0)
(goal "name" (x : Integer) x y)
;@ rewrite prove $file
;@ exits 1
;@ shows :1:31: error: the first term is Integer, but the second is Float
;@ shows :2:30: error: a term with an effect
;@ shows :3:30: error: .*`y`
;@ rewrite check $file
;@ exits 1
;@ shows :1:31: error
