; A loop makes its tensor its own once, before it starts. That must never let a `set` show through an alias.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def same (Vec Integer) ((v : Vec Integer) (depth : Integer))
  (if (gt depth 0) (set 0 (index 0 v) (same v (sub depth 1))) v))
(def main Integer ()
  (let ((n (hide 3)) (v (constVec n 1)))
    (print (while ((i 0 (add i 1)) (w v (set i i w))) (lt i n) w) v " "
           (while ((i 0 (add i 1)) (w v (set i 7 w)) (old v w)) (lt i n) (tuple old w)) " "
           (while ((i 0 (add i 1)) (old v (same w (hide 0))) (w v (set i 8 w)))
             (lt i n)
             (tuple old w))
           " "
           (while ((i 0 (add i 1))
                   (all ($dummy (Vec (Vec Integer))) ($push all w))
                   (w v (set i 9 w)))
             (lt i n)
             all)
           " "
           (while ((i 0 (add i 1)) (a v b) (b (constVec n 2) (set i 5 a)))
             (lt i n)
             (tuple a b))
           v "\n")))
;@ native
;@ prints [0, 1, 2][1, 1, 1] [7, 7, 1],[7, 7, 7] [8, 8, 1],[8, 8, 8] [[1, 1, 1], [9, 1, 1], [9, 9, 1]] [2, 5, 2],[5, 1, 5][1, 1, 1]
