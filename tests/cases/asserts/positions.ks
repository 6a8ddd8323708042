; An assert or an index that a rule rebuilds keeps its own position.
(def floated Integer (n : Integer) (let (x (assert (lt n 5) (neg n))) (mul x x)))
(rule "index.abs" ((i : Integer) (v : Vec Integer)) (abs (neg (index i v))) (abs (index i v)))
(def rebuilt Integer (v : Vec Integer) (abs (neg (index 9 v))))
;@ rewrite run $file --entry floated --arg 9
;@ exits 3
;@ shows :2:44: error
;@ rewrite run $file --entry rebuilt --arg "(Vec_init 1)"
;@ exits 3
;@ shows :4:50: error
