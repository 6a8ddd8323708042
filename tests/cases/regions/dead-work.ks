; Work that reaches no output is not done: in a loop, a fold, a nest of loops, or half of a result.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def looped Integer (n : Integer)
  (loop go ((i 0) (a 1.0) (b 2.0))
    (if (lt i n) (go (add i 1) (tanh b) (tanh a)) i)))
(def folded Integer (v : Vec Integer)
  (get$2$2 (fold (lam ((state : Tuple Float Integer) (x : Integer))
                   (let ((junk total) state) (tuple (tanh junk) (add total x))))
                 (tuple 1.0 0)
                 v)))
(def nested Integer (n : Integer)
  (loop outer ((i 0) (junk 1.0) (total 0))
    (if (lt i n)
        (let ((more sum) (loop inner ((j 0) (more junk) (sum total))
                           (if (lt j i) (inner (add j 1) (tanh more) (add sum j)) (tuple more sum))))
          (outer (add i 1) more sum))
        total)))
(def both (Tuple Integer (Vec Float)) (n : Integer)
  (let (m (add n (mul n (add n (mul n (add n (mul n (add n (mul n (add n 1))))))))))
    (tuple (sub m (add m (add m (mul n (sub m (add m (add n 1)))))))
           (build n (lam (i : Integer) (tanh (to_float (add i m))))))))
(def main Integer ()
  (let (n (hide 5))
    (print (looped n) " " (folded (range n)) " " (nested n) " " (get$1$2 (both n)) "\n")))
;@ prints 5 10 10 -4500
;@ native
;@ rewrite opt $file --until tidy --export main
;@ hides tanh
