; Factoring brings constants together, and none of their arithmetic is left.
(def air (Vec Felt) ((x : Felt) (y : Felt))
  (Vec_init (mul (felt 2) (mul (felt 3) x))
            (add (mul (felt 4) y) (mul (felt 5) y))
            (sub (mul (felt 8) x) (mul (felt 7) x))
            (add y (sub (mul (felt 11) x) (mul x (felt 11))))
            (sub (add x (felt 20)) (felt 5))))
;@ rewrite opt $file --pipeline constraints --degrees
;@ shows 2 multiplications
;@ hides \((add|sub|mul) \(felt -?\d+\) \(felt|\(felt [01]\)
;@ rewrite run $file --pipeline constraints --entry air --arg '(felt 1)' --arg '(felt 2)'
;@ shows \(Vec_init \(felt 6\) \(felt 18\) \(felt 1\) \(felt 2\) \(felt 16\)\)
