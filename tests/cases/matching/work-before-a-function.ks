; The work that goes into a function-valued operand is done once, and not for each element.
(def f (Vec Integer) (n : Integer)
  (map (let (k (fold bit_xor 0 (range n))) (lam (x : Integer) (if (gt x 0) k 0))) (build n (lam (i : Integer) i))))
;@ rewrite opt $file
;@ shows fold[\s\S]*build
;@ hides build[\s\S]*fold
