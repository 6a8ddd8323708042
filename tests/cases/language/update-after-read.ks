; A read that comes before an update stays before it, so the update needs no copy: 10^6 steps, not 10^12.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def main Integer ()
  (let (n (hide 1000000))
    (print (loop go ((i 0) (v (constVec n 1)) (total 0))
             (if (lt i n)
                 (let ((old (index i v)) (length (size v)) (next (set i 0 v)))
                   (go (add i 1) next (add total (add old (sub length n)))))
                 total))
           " "
           (get$2$2 (fold (lam ((state : Tuple (Vec Integer) Integer) (i : Integer))
                            (let (((v total) state) (old (index i v))) (tuple (set i 5 v) (add total old))))
                          (tuple (constVec n 2) 0)
                          (range n)))
           "\n")))
;@ native
;@ prints 1000000 2000000
