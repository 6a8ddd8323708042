; What patterns match, as the tests of a few rules.
(edef mark 't 't)
(edef pair Integer (Integer Integer))
(edef each Integer (Lam (Tuple Integer Integer) Integer))
(edef list Integer 't)
(edef loud Integer Integer :effect)

(rule "same" (x : Integer) (pair x x) x)
(test "equal up to renaming" (n : Integer)
  (pair (sumbuild n (lam (i : Integer) i)) (sumbuild n (lam (j : Integer) j)))
  (sumbuild n (lam (k : Integer) k)))
(test "equal through a let" (n : Integer) (let (a (neg n)) (pair a (neg n))) (neg n))
(test "two effects are two values" (n : Integer) (pair (loud n) (loud n)) unchanged)

(rule "negate" ((a : Float) (b : Float)) (sub a b) (add a (neg b)))
(test "operands in one variable" (p : Tuple Float Float) (sub p) (add (get$1$2 p) (neg (get$2$2 p))))
(test "operands from one call" (v : Vec (Tuple Float Float))
  (sub (index 0 v)) (let ((a b) (index 0 v)) (add a (neg b))))

(rule "twice" (x : Float) (mul x 2.0) (add x x))
(test "a repeated operand is computed once" (y : Float)
  (mul (exp y) 2.0) (let (e (exp y)) (add e e)) :exact)
(test "a constant from an unpacked tuple" (y : Float) (let ((a b) (tuple y 2.0)) (mul a b)) (add y y))

(rule "first" (e : Lam Integer Integer) (each (lam ((i : Integer) (j : Integer)) (e i))) (e 0))
(test "a body that needs one parameter" () (each (lam ((a : Integer) (b : Integer)) (neg a))) (neg 0))
(test "the parameters as a tuple" () (each (lam (p : Tuple Integer Integer) (let ((a b) p) (neg (add a b))))) unchanged)
(test "a body that needs the other" () (each (lam ((a : Integer) (b : Integer)) b)) unchanged)
(test "a body with an effect" () (each (lam ((a : Integer) (b : Integer)) (loud a))) unchanged)

(rule "resolves" (x : 't) (mark (mark x)) (neg x))
(test "where the right side resolves" (x : Float) (mark (mark x)) (neg x))
(test "where it does not" (x : String) (mark (mark x)) unchanged)

(rule "positive" (x : Integer) (abs x) x :when (gte x 0))
(test "known from a branch" (x : Integer) (if (lt x 1) 0 (abs x)) (if (lt x 1) 0 x))
(test "not known where it could wrap" (x : Integer) (if (lt x 1) 0 (abs (add x 1))) unchanged)
(test "known from a range" (n : Integer) (build n (lam (i : Integer) (abs i))) (build n (lam (i : Integer) i)))

(rule "middle" ((a : Integer) ... (b : Integer) ...) (list 1 a ... 0 b ...) (list 1 b ... a ...))
(test "two sequences" (x : Integer) (list 1 x 2 0 3) (list 1 3 x 2))

(rule "count" (n : Integer) (loop go ((i 0)) (if (lt i n) (go (add i 1)) i)) (max n 0))
(test "a loop" (k : Integer) (while ((j 0 (add j 1))) (lt j k) j) (max k 0))

(rule "guards" ((x : Integer) (n : Integer)) (pair x n) (neg x)
  :when (and (or (and (eq n 1)) (eq n 2) (eq n 3)) (not (or (eq n 2))) (if (and (gt n 0) (lt n 9) (ne n 3)) true false)))
(test "and and or of one operand, and of three" (x : Integer)
  (tuple (pair x 1) (pair x 2) (pair x 3) (pair x 4)) (tuple (neg x) (pair x 2) (pair x 3) (pair x 4)))

(rule "zero" (x : Integer) (mark x) 7 :when ($is 0 x))
(test "$is sees through a let" () (let (z 0) (mark z)) 7)
(test "$is does not see through an assert" (c : Bool) (mark (assert c 0)) unchanged)
(test "nor through one that is named" (c : Bool) (let (z (assert c 0)) (mark z)) unchanged)

(rule "rows" (m : Tensor 2 Float) (abs (get$1$2 (size m))) (get$1$2 (size m)))
(test "a part that a let has unpacked" (m : Tensor 2 Float)
  (let ((rows columns) (size m)) (add (abs rows) columns)) (let ((rows columns) (size m)) (add rows columns))
  :rules ("rows"))
(test "but not its other part" (m : Tensor 2 Float) (let ((rows columns) (size m)) (abs columns)) unchanged :rules ("rows"))
;@ rewrite test $file
;@ shows passed, 0 failed
