; What a pattern finds by looking, at any depth, cannot take a variable out of its scope. `$or` works on classes too.
(edef mark Integer Integer :cost 9)
(rule "lift" ((x : Integer) (y : Integer))
  (mark ($and y ($somewhere (if _ ($runs (abs x)) _))))
  (add (abs x) y))
(test "free" (n : Integer)
  (mark (sumbuild n (lam (i : Integer) (if (gt i 2) (abs n) 0))))
  (add (abs n) (sumbuild n (lam (i : Integer) (if (gt i 2) (abs n) 0)))))
(test "bound on the way" (n : Integer)
  (mark (sumbuild n (lam (i : Integer) (if (gt i 2) (abs i) 0)))) unchanged)

(edef done Integer Integer :cost 9)
(rule "reached" ((x : Integer) (y : Integer)) (done ($and y ($reaches (neg x)))) y)
(test "behind a check" (n : Integer) (done (assert (gt n 0) (neg n))) (assert (gt n 0) (neg n)))
(test "in a branch" (n : Integer) (done (if (gt n 0) (neg n) 0)) unchanged)

(edef even Integer Integer :cost 9)
(equiv "sign" (x : Integer) (even ($or (abs x) (neg x))) (even x))
(def f Integer (n : Integer) (add (even (abs n)) (even (neg (mul n n)))))
;@ rewrite test $file --inputs 1
;@ shows 7 passed, 0 failed
;@ rewrite saturate $file
;@ shows \(add \(even n\) \(even \(mul n n\)\)\)
