; Written out without sharing, this would have 2^60 terms.
(def air (Vec Felt) ((x : Felt) (y : Felt))
  (while ((i 0 (add i 1))
          (v (Vec_init x y) (Vec_init (mul (index 0 v) (index 1 v)) (add (index 0 v) (index 1 v)))))
    (lt i 60)
    v))
;@ rewrite opt $file --pipeline constraints | grep -o '(mul' | wc -l
;@ shows ^60\n
