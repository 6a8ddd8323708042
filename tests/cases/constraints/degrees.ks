(def air (Vec Felt) ((s : Felt) (row : Tuple Felt Felt))
  (let ((a b) row)
    (append (enf (mul (felt 3) a) b) (when s (enf (pow a 4) b)) (enf (felt 1) (felt 2)))))
(def main Integer () (print 1))
;@ rewrite opt $file --pipeline constraints --degrees -o $out
;@ shows air: 3 constraints, degree 5, 4 multiplications \(1 by a constant\)\n
;@ shows constraint 0: degree 1\n  constraint 1: degree 5\n  constraint 2: degree 0\n
;@ rewrite emit $file --pipeline constraints --stats $out -o /dev/null
;@ shows "degrees": \[\s*1,\s*5,\s*0\s*\],\s*"multiplications": 4,
;@ rewrite opt $file --pipeline constraints --max-degree 5
;@ shows Vec_init
;@ rewrite opt $file --pipeline constraints --max-degree 4
;@ exits 1
;@ shows degrees\.ks:3:38: error: constraint 1 of `air` has degree 5, above the limit of 4; --max-degree
;@ hides constraint [02]
;@ rewrite opt $file -O0 --max-degree 4
;@ exits 1
;@ shows `air` has no degree, since it is not flat
;@ rewrite run $file --pipeline constraints --degrees
;@ exits 1
;@ shows name one with --export or --entry
