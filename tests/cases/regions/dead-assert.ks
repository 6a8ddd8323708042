; A variable that an assert reads is not dead, though nothing else reads it.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def main Integer ()
  (let (n (hide 9))
    (print (loop go ((i 0) (k 1))
             (if (lt i n) (go (add i 1) (assert (lt k 20) (add k k))) i)))))
;@ traps assert
;@ native
