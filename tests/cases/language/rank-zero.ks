; A tensor of rank 0 has one element, and its size and index are the empty tuple.
(edef input 't 't :effect :means (lam (x : 't) x))
(def scalar (Tensor 0 't) (x : 't) (build (tuple) (lam (i : Tuple) x)))
(def only Float (t : Tensor 0 Float) (index (size t) t))
(def twice (Tensor 0 Float) (t : Tensor 0 Float) (map2 add t t))
(def main Integer ()
  (let ((t (input (scalar 2.5))) (blank (input ($dummy (Tensor 0 Integer)))))
    (print t " " (only (twice t)) " " (sum (map neg t)) " " (prod t) " " (eq t (constVec (tuple) 2.5)) "\n"
           (set (tuple) 7 blank) " " blank " " (set (tuple) 1.0 t) " " t "\n"
           (sumbuild (input 3) (lam (i : Integer) (if (eq i 1) (constVec (tuple) 0.0) t))) " "
           (sumbuild (input 2) (lam (i : Integer) (scalar (Vec_init 1.0 2.0)))) " "
           (sumbuild (input 2) (lam (i : Integer) (deltaVec (tuple) (tuple) 1.5))) " "
           (sumbuild (tuple) (lam (i : Tuple) 4)) " " (ts_add t t) " " (ts_dot t t) " " (Vec_init t t) "\n")))
;@ prints 2.5 5 -2.5 2.5 1
;@ prints 7 0 1 2.5
;@ prints 5 [2, 4] 3 4 5 6.25 [2.5, 2.5]
;@ native
;@ rewrite run $file --entry twice --arg '(scalar 1.0)'
;@ shows ^\(constVec \(tuple\) 2\.0\)\n
;@ rewrite run $file --native --entry twice --arg '(build (tuple) (lam () 1.0))'
;@ shows ^\(constVec \(tuple\) 2\.0\)\n
