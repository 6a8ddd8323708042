; An assert traps, at its own position, although nothing uses its value.
(def check Integer (n : Integer) (assert (lt n 5) n))
(def second Integer ((a : Integer) (b : Integer)) b)
(def down Integer (n : Integer) (if (eq n 0) 0 (neg (down (sub (check n) 1)))))
(edef ignore Integer (Integer Integer) :means (lam ((a : Integer) (b : Integer)) 0))
(rule "ignore" (a : Integer) (ignore a _) 0)
(edef pick Integer (Bool Integer) :means (lam ((c : Bool) (a : Integer)) (if c a 0)))
(rule "pick" ((c : Bool) (a : Integer)) (pick c a) (if c a 0))
(def in_a_let Integer (n : Integer) (let (x (check n)) 1))
(def in_an_unpacking Integer (n : Integer)
  (let ((a b) (if (gt n 0) (tuple (check n) 1) (tuple 1 1))) 1))
(def times_zero Integer (n : Integer) (mul (check n) 0))
(def minus_itself Integer (n : Integer) (sub (check n) (check n)))
(def component Integer (n : Integer) (get$2$2 (tuple (check n) 1)))
(def argument Integer (n : Integer) (second (check n) 1))
(def in_a_lam Integer (n : Integer) (let (f (lam (i : Integer) (neg (check i)))) (let (x (f n)) 1)))
(def in_a_loop Integer (n : Integer)
  (let (x (loop go ((i 0)) (if (lt i n) (go (add (check i) 1)) i))) 1))
(def loop_variable Integer (n : Integer)
  (loop go ((i 0) (x 0)) (if (lt i n) (go (add i 1) (check i)) 1)))
(def recursive Integer (n : Integer) (let (x (down n)) 1))
(def in_a_branch Integer (n : Integer) (let (x (neg (check n))) (if (lt n 0) x 1)))
(def equal_branches Integer (n : Integer) (if (gt (check n) 0) 1 1))
(def default Integer (n : Integer) (or_else (some 1) (check n)))
(def present Integer (n : Integer)
  (if (is_missing (if (gt n 0) (some (check n)) (missing Integer))) 1 2))
(def summed Integer (n : Integer) (let (x (sum (map check (range n)))) 1))
(def element Integer (n : Integer) (mul 0 (index 6 (build n check))))
(def a_size Integer (n : Integer) (let (v (build (check n) neg)) 1))
(def second_part Integer (n : Integer) (first (append (range 1) (range (check n)))))
(def choice Integer (n : Integer)
  (first (append (range 1) (if (gt n 0) (range (check n)) (range 2)))))
(def literal Integer (n : Integer) (first (Vec_init 1 (check n))))
(def constant Integer (n : Integer) (size (constVec 0 (check n))))
(def own_rule Integer (n : Integer) (ignore (check n) (check 0)))
(def own_wildcard Integer (n : Integer) (ignore 1 (neg (check n))))
(def own_branch Integer (n : Integer) (pick (lt n 0) (check n)))
;@ rewrite run $file --entry in_a_let --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry in_an_unpacking --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry times_zero --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry minus_itself --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry component --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry argument --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry in_a_lam --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry in_a_loop --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry loop_variable --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry recursive --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry in_a_branch --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry equal_branches --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry default --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry present --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry summed --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry element --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry a_size --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry second_part --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry choice --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry literal --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry constant --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry own_rule --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry own_wildcard --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --entry own_branch --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --native --entry loop_variable --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
;@ rewrite run $file --native --entry summed --arg 9
;@ exits 3
;@ shows :2:34: error: .*assert
