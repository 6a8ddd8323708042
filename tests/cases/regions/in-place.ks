; Merging ifs never moves an update ahead of a read, which would copy the vector at every turn.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def main Integer ()
  (let (n (hide 300000))
    (print (loop go ((i 0) (v (constVec n 1)) (total 0))
             (if (lt i n)
                 (let ((c (eq (mod i 2) 0))
                       (step (if c 2 3))
                       (old (index i v))
                       (w (if c (set i step v) v)))
                   (go (add i 1) w (add total (mul (add old old) step))))
                 (add total (sum v))))
           "\n")))
;@ prints 1950000
;@ native
