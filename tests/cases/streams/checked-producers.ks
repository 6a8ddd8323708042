; A producer that is asked for one element at a time is lowered though an assert or an update stands beside it.
(edef hide 't 't :effect :means (lam (x : 't) x))
(transformer delay 't (initial : 't) (x : 't)
  (state (held initial))
  (yield held x)
  (last held))
(def main Integer ()
  (let ((ok (hide true)) (n (hide 2)) (v (hide (Vec_init 5 6))))
    (print (zip (flat_map (lam (k : Integer) (assert ok (range 2))) (Vec_init (assert ok 2) 3)) (range 3)) " "
           (delay 1
                  (drop_while (lam (k : Integer) (lt k 1))
                              (flat_map (lam (k : Integer) (range k)) (Vec_init (assert ok 2) 3))))
           " " (delay (add (mul (index 0 (set 0 n v)) 5) (mul n 2)) (build (size v) (lam (i : Integer) i))) "\n")))
;@ prints [0,0, 1,1, 0,2] [1, 1, 0, 1, 2] [14, 0, 1]
