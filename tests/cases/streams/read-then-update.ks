; Fusion does not move a read past an update of the same vector, which would copy it on every turn.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def main Integer ()
  (let (n (hide 300000))
    (print (sum (while ((k 0 (add k 1))
                        (v (constVec n 1)
                           (let (saved (build 2 (lam (i : Integer) (index i v))))
                             (while ((j 0 (add j 1)) (w v (set j (add (index (sub 1 j) saved) 1) w)))
                               (lt j 2)
                               w))))
                  (lt k n)
                  v))
           " "
           (sum (while ((k 0 (add k 1))
                        (v (constVec n 1)
                           (fold (lam ((w : Vec Integer) (x : Integer)) (set 0 (add x 1) w))
                                 v
                                 (map (lam (i : Integer) (index i v)) (range 2)))))
                  (lt k n)
                  v))
           "\n")))
;@ prints 900000 300001
