(def a Float (c : Bool) ((if c (lam (x : Float) x) (lam (x : Float) (neg x))) 1.0))
(def b Integer () (size (Vec_init (lam (x : Float) x))))
(def c Integer (f : Lam Integer Integer) (add 1 (c (lam (x : Integer) (f (f x))))))
(def d Integer () (let (f neg) (print f)))
;@ rewrite check $file
;@ exits 1
;@ shows :1:26: error: this function cannot be resolved at compile time
;@ shows :2:25: error: a function that passes through `Vec_init`
;@ shows :3:\d+: error: this function cannot be resolved at compile time: a recursive call
;@ shows :4:39: error: which `neg` is meant
