(fact top Integer Integer :merge min)
(fact top Bool Integer)
(fact call (Lam Integer Integer) Integer)
(fact loose 't Integer)
(fact both Integer Integer :merge lt)
(fact vague Integer Integer :holds (lam ((x : Integer) (n : Integer)) n))
(fact)
(def called Integer (x : Integer) (top x))
(def passed (Vec Integer) (v : Vec Integer) (map top v))
(rule "in.pattern" (x : Integer) (neg (top x)) x)
(rule "in.result" (x : Integer) (neg x) (top x))
(rule "in.is" (x : Integer) (neg x) x :when ($is (top _) x))
(rule "of.float" (x : Float) (neg x) x :when (lt (top x) 1))
(infer "no.such" (x : Integer) (bottom x) 1)
(infer "other.type" (x : Integer) (top (neg x)) true)
(infer "unbound" ((x : Integer) (y : Integer)) (top (neg x)) y)
(infer "early" (x : Integer) (top (neg x)) 1 :early)
(cost "text" (x : Integer) (neg x) "high")
(cost "negative" (x : Integer) (neg x) -1)
;@ rewrite check $file
;@ exits 1
;@ shows :2:1: error: the fact `top` is declared twice for Integer
;@ shows :3:12: error: the value of a fact is data
;@ shows :4:13: error: 't is not in the type of the subject
;@ shows :5:35: error: `:merge` must give Integer, not Bool
;@ shows :6:36: error: `:holds` must give Bool, not Integer
;@ shows :7:1: error: expected \(fact NAME VALUE SUBJECT
;@ shows :8:36: error: `top` is a fact
;@ shows :9:50: error: `top` is a fact
;@ shows :10:40: error: `top` is a fact
;@ shows :11:42: error: `top` is a fact
;@ shows :12:51: error: `top` is a fact
;@ shows :13:50: error: `top` is a fact about Integer, not Float
;@ shows :14:33: error: there is no fact named `bottom`
;@ shows :15:49: error: the fact `top` is Integer, but this is Bool
;@ shows :16:\d+: error: `y` is not in the left side
;@ shows :17:46: error: the only option of `infer` is `:when`
;@ shows :18:36: error: a cost is an Integer or a Float, not String
;@ shows :19:40: error: a cost cannot be negative
