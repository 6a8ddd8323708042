(edef input 't 't :effect :means (lam (x : 't) x))
(def grid (Tensor 2 Integer) (n : Integer) (constVec (tuple n 2) 1))
(def vectors (Vec Float) (n : Integer) (map2 add (constVec n 1.0) (Vec_init 1.0 2.0)))
(def products Float (n : Integer) (dot (constVec n 1.0) (Vec_init 1.0 2.0)))
(def whole Integer (x : Float) (to_integer x))
(def part (Vec Integer) (n : Integer) (slice 1 n (range 3)))
(def main Integer () (print (map2 add (grid (input 1)) (grid 3))))
;@ traps values\.ks:7:29: error: map2 needs tensors of the same size, not 1 x 2 and 3 x 2
;@ native
;@ rewrite run $file --entry vectors --arg 3
;@ exits 3
;@ shows :3:40: error: map2 needs tensors of the same size, not 3 and 2
;@ rewrite run $file --entry products --arg 5
;@ exits 3
;@ shows :4:35: error: dot needs vectors of the same size, not 5 and 2
;@ rewrite run $file --entry part --arg 4
;@ exits 3
;@ shows :6:39: error: the slice from 1 to 4 is out of range for size 3
;@ rewrite run $file --entry whole --arg -1e30
;@ exits 3
;@ shows :5:32: error: the value -1e\+30 does not fit in an Integer
;@ rewrite run $file --native --entry whole --arg -1e30
;@ exits 3
;@ shows :5:32: error: the value -1e\+30 does not fit in an Integer
