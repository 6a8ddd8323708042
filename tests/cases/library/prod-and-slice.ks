(edef input 't 't :effect :means (lam (x : 't) x))
(def middle Float (v : Vec Float) (sum (map exp (slice 1 (sub (size v) 1) v))))
(def factorial Integer (n : Integer) (prod (range 1 (add n 1))))
(def main Integer ()
  (let (v (input (Vec_init 2.0 3.0 4.0)))
    (print (prod v) " " (factorial (input 5)) " " (prod (map felt (range (input 0)))) " "
           (prod (constVec (tuple 2 2) 3)) " " (slice 1 3 v) (slice 3 3 v) "\n")))
;@ prints 24 120 1 81 [3, 4][]
;@ native
;@ rewrite opt $file --export middle --export factorial --until tidy
;@ hides \(build|\$push
