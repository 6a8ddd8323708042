; Under --float 32 every operation rounds to a float.
(edef opaque 't 't :effect :means (lam (x : 't) x))
(def main Integer ()
  (let (big (opaque 16777216.0))
    (print (sub (add big 1.0) big) " " (sub (to_float (opaque 16777217)) big) " " (exp (opaque 100.0)) " "
           (pow (opaque 10.0) 39) " " (eq (div (opaque 1.0) 3.0) 0.33333334) "\n")))
(def tenth Float () 0.1)
;@ options --float 32
;@ prints 0 0 inf inf 1
;@ native
;@ rewrite run $file --float 32 --entry tenth
;@ shows ^0\.1\n
