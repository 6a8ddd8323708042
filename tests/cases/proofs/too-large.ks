; Written out, these terms have 2^30 nodes.
(rule "add.zero" (a : Integer) (add a 0) a)
(goal "doubles" (x : Integer)
  (let ((x (add x 0)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x))
        (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x))
        (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x))
        (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)))
    (add x 0))
  (let ((x (add x 0)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x))
        (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x))
        (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x))
        (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)) (x (mul x x)))
    x))
;@ rewrite prove $file --proofs $out
;@ shows the proof is too large to write out
;@ shows "proved": true, "too_large": true
;@ shows 1 proved, 0 not proved
