; A user's rule sees the loop that a fold has become, and may bring in what `lower` has to unfold again.
(edef slow Integer Integer :cpp "0" :means (lam (n : Integer) 0))
(def total Integer (v : Vec Integer)
  (fold (lam ((acc : Integer) (x : Integer)) (bit_xor acc x)) 0 v))
(def triangle Integer (n : Integer) (slow n))
(def main Integer () (print (total (Vec_init 1 1 2)) " " (triangle 5) "\n"))
;@ rewrite opt $file --pipeline after-lower/late.toml --export total
;@ hides bit_or
;@ rewrite opt $file --pipeline after-lower/late.toml --export total --until late
;@ shows \(loop[\s\S]*bit_or
;@ rewrite emit $file --pipeline after-lower/late.toml --export total
;@ shows acc \|\s
;@ rewrite run $file --pipeline after-lower/late.toml
;@ shows ^3 10
;@ rewrite run $file --pipeline after-lower/late.toml --native
;@ shows ^3 10
;@ rewrite run $file
;@ shows ^2 0
