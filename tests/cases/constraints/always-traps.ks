; A check that is certain to fail is reported as what it is.
(def beyond (Vec Felt) ((a : Felt) (b : Felt))
  (let (v (Vec_init a b))
    (flat_map (lam (i : Integer) (enf (index i v) (index (add i 1) v))) (range 2))))
(def uneven (Vec Felt) (a : Felt) (map2 sub (Vec_init a a a) (Vec_init a a)))
(def grown (Vec Felt) (a : Felt)
  (enf a (index -1 (fold (lam ((v : Vec Felt) (i : Integer)) (append v (Vec_init a))) (Vec_init a) (range 6)))))
(def grid (Vec Felt) (a : Felt)
  (enf a (index (tuple 1 3) (set (tuple 0 0) a (constVec (tuple 2 3) a)))))
(def replaced (Vec Felt) (a : Felt) (set 2 a (Vec_init a a)))
(def cut (Vec Felt) (a : Felt) (slice 1 3 (Vec_init a a)))
(def negative (Vec Felt) (a : Felt) (constVec -2 a))
(def asserted (Vec Felt) (a : Felt) (assert (eq (size (enf a a)) 2) (enf a a)))
(def chosen (Vec Felt) (a : Felt) (if (eq (div 1 0) 1) (Vec_init a) (enf a a)))
;@ rewrite opt $file --pipeline constraints
;@ exits 1
;@ shows :4:51: error: index 2 is out of range for size 2
;@ shows :5:35: error: map2 needs tensors of the same size, not 3 and 2
;@ shows :7:10: error: index -1 is out of range for size 7
;@ shows :9:10: error: index 3 is out of range for size 3
;@ shows :10:37: error: index 2 is out of range for size 2
;@ shows :11:32: error: the slice from 1 to 3 is out of range for size 2
;@ shows :12:37: error: the size -2 is negative
;@ shows :13:37: error: assertion failed
;@ shows :14:43: error: division by zero
;@ hides not legal
