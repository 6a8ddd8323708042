(def a Integer (x : Integer) (+ x 1))
(def b Bool (x : Integer) (<= x 1))
(def c Integer (v : Vec Integer) (fold * 1 v))
(def d Bool (x : Integer) (x < 1))
(def % Integer ((x : Integer) (y : Integer)) (mod x y))
(def e Integer (v : Vec Integer) (fold % 1 v))
;@ rewrite check $file
;@ exits 1
;@ shows :1:31: error: unknown function `\+`; did you mean `add`\?
;@ shows :2:28: error: unknown function `<=`; did you mean `lte`\?
;@ shows :3:40: error: unknown variable `\*`; did you mean `mul`\?
;@ shows :4:30: error: .* as in \(lt a b\)
;@ hides :[56]:
