; A def that only drives the constraints need not be flat, but a constraint cannot print.
(edef input 't 't :effect :means (lam (x : 't) x))
(def air (Vec Felt) (v : Vec Felt) (append (enf (prod v) (felt 6)) (slice 1 2 v)))
(def noisy (Vec Felt) (a : Felt) (let (shown (print a)) (Vec_init a)))
(def main Integer ()
  (print (air (Vec_init (input (felt 2)) (felt 4))) (air (map felt (range 1 (input 4)))) "\n"))
;@ rewrite run $file --pipeline constraints
;@ shows ^\[2, 4\]\[0, 2\]\n
;@ rewrite run $file --pipeline constraints --native
;@ shows ^\[2, 4\]\[0, 2\]\n
;@ rewrite opt $file --pipeline constraints --export noisy
;@ exits 1
;@ shows :4:46: error: `print` is not legal
