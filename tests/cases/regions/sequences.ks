; Sequences of none, one and many match alike, also in the types of functions of several of them.
(rule "rotate" ((x : 'as) ... (y : 'bs) ... (flag : Bool) (done : Lam (Tuple 'as ... 'bs ...) 'r))
  (loop go ((a x) ... (f flag) (b y) ...) (done a ... b ...))
  (let ((a x) ...) (let ((b y) ...) (done a ... b ...))))
(test "none" () (loop go ((f true)) 1) 1)
(test "one after" (n : Integer) (loop go ((f true) (i n)) (neg i)) (neg n))
(test "one before and two after" ((n : Integer) (x : Float))
  (loop go ((y x) (f true) (i n) (j 2)) (tuple j y i))
  (tuple 2 x n))

(type T)
(edef pack T T)
(edef pack T (T T))
(edef open T T)
(rule "open" ((f : Lam (Tuple 'ts ...) T) (x : 'ts) ...) (open (f x ...)) ($nth 0 x ...))
(test "a call of one operand, and of two" ((a : T) (b : T))
  (tuple (open (pack a)) (open (pack b a)))
  (tuple a b))

(test "a let in the value of a let" (a : T)
  (let (r (let (p (let (q (pack a a)) (pack q q))) (pack p))) (tuple (open r) r))
  (let (p (let (q (pack a a)) (pack q q))) (tuple p (pack p))))
;@ rewrite test $file
;@ shows 7 passed, 0 failed
