; An assert traps ahead of the effects that follow it.
(def check Integer (n : Integer) (assert (lt n 5) n))
(def scalar Integer (n : Integer) (let ((x (neg (check n))) (y (print "late"))) x))
(def operand Integer (n : Integer) (add (neg (check n)) (print "late")))
(def pipeline Integer (n : Integer) (let ((v (map check (range n))) (y (print "late"))) (sum v)))
(def read_twice Integer (n : Integer)
  (let ((v (build n check)) (y (print "late"))) (add (index 6 v) (index 7 v))))
(def pointwise Integer (n : Integer)
  (let ((v (build n check)) (y (print "late")))
    (sumbuild n (lam (i : Integer) (index i v)))))
(def handed_on Integer (n : Integer)
  (let (v (map check (range n))) (sum (map (lam (x : Integer) (print "late")) v))))
(def in_a_loop Integer (n : Integer)
  (let (x (neg (check n)))
    (loop go ((i 0)) (if (lt i 1) (go (add 1 (print "late"))) x))))
(def ahead_of_a_trap Integer (n : Integer) (let (x (neg (check n))) (add (div 1 (sub n 9)) x)))
;@ rewrite run $file --entry scalar --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ hides ^late
;@ rewrite run $file --entry operand --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ hides ^late
;@ rewrite run $file --entry pipeline --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ hides ^late
;@ rewrite run $file --entry read_twice --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ hides ^late
;@ rewrite run $file --entry pointwise --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ hides ^late
;@ rewrite run $file --entry handed_on --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ hides ^late
;@ rewrite run $file --entry in_a_loop --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ hides ^late
;@ rewrite run $file --entry ahead_of_a_trap --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ hides ^late
