; On an e-graph too, `and` and `or` take any number of operands, and `$is` does not see through an assert.
(edef slow Integer (Integer Integer) :cost 100)
(edef check Integer Integer :cost 100)
(rule "alone" ((x : Integer) (n : Integer)) (slow x n) x :when (or (and (eq n 1))))
(rule "three" ((x : Integer) (n : Integer))
  (slow x n)
  (neg x)
  :when (and (gt n 1) (lt n 5) (not (or (eq n 2) (eq n 3) (eq n 9)))))
(rule "zero" (x : Integer) (check x) 7 :when ($is 0 x))
(def f (Vec Integer) ((x : Integer) (c : Bool))
  (Vec_init (slow x 1) (slow x 2) (slow x 4) (check 0) (check (assert c 0))))
;@ rewrite saturate $file
;@ shows \(Vec_init x \(slow x 2\) \(neg x\) 7 \(check \(assert c 0\)\)\)
