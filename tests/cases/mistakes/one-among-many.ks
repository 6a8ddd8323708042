(def late (Vec Float) () (Vec_init 1.0 2.0 3 4.0))
(def first (Vec Float) () (Vec_init 1 2.0 3.0))
(def rows (Vec (Tuple Float Float)) () (Vec_init (tuple 1.0 2.0) (tuple 1.0) (tuple 3.0 4.0)))
(def pieces (Vec Float) (v : Vec Float) (append v v 1.0 v))
(edef wide Float (Float Float Float Float Float Float))
(def call Float () (wide 1.0 2.0 3.0 4.0 true 6.0))
(def result (Tuple Float Float Float Float Float) () (tuple 1.0 2.0 3.0 4 5.0))
(alias Row (Tuple Float Float Float Float Float Float Float))
(def deep (Tuple Row Row) (x : Tuple Row (Tuple Float Float Bool Float Float Float Float)) x)
;@ rewrite check $file
;@ exits 1
;@ shows :1:44: error: operand 3 of `Vec_init` must be Float, not Integer
;@ shows :2:37: error: operand 1 of `Vec_init` must be Float, not Integer
;@ shows :3:66: error: operand 2 of `Vec_init` must be \(Tuple Float Float\), not \(Tuple Float\)
;@ shows :4:53: error: operand 3 of `append` must be \(Vec Float\), not Float
;@ shows :6:42: error: operand 5 of `wide` must be Float, not Bool
;@ shows :7:73: error: component 4 of the result must be Float, not Integer
;@ shows :9:92: error: .*; at component 2\.3 it has Bool, not Float
