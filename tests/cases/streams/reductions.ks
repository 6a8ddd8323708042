; Reductions over a pipeline or a choice of vectors make no vector.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def odds (Vec Float) (n : Integer)
  (map to_float (filter (lam (i : Integer) (eq (mod i 2) 1)) (range n))))
(def either (Vec Float) (n : Integer)
  (cond ((gt n 7) (odds n))
        ((gt n 3) (build n to_float))
        (else (Vec_init 2.0 $nan 5.0 5.0))))
(def weighted Float (v : Vec Float)
  (sumbuild (size v) (lam (i : Integer) (mul (to_float i) (index i v)))))
(def largest (Tuple Float Integer Float Integer) (n : Integer)
  (tuple (max (odds n)) (imax (map neg (odds n))) (max (either n)) (imax (either (neg n)))))
(def products (Tuple Float Float Float Float Float) (n : Integer)
  (tuple (dot (odds n) (map neg (odds n)))
         (let (v (odds n)) (dot v v))
         (dot (build 4 to_float) (either n))
         (ts_dot (drop 1 (odds n)) (take 3 (odds n)))
         (sum (map2 sub (odds n) (map to_float (range 1 5))))))
(def sums (Tuple Float Float (Tuple Float Integer)) (n : Integer)
  (tuple (weighted (odds n)) (weighted (either n)) (sum (map (lam (x : Float) (tuple x 1)) (odds n)))))
(def reads (Tuple Integer Float Integer Float) (n : Integer)
  (tuple (size (either n))
         (index 2 (either n))
         (size (append (odds n) (either 5)))
         (index 6 (append (odds n) (odds 9)))))
(def unequal Float (n : Integer) (dot (odds n) (odds 4)))
(def main Integer ()
  (let (n (hide 8))
    (print (largest n) "\n" (products n) "\n" (sums n) "\n" (reads n) "\n")))
;@ native
;@ prints 7,0,7,2
;@ prints -84,84,34,53,6
;@ prints 34,34,16,4
;@ prints 4,5,9,5
;@ rewrite opt $file --export largest --export products --export sums --export reads
;@ hides collect|\(build |append
;@ rewrite run $file --entry unequal --arg 10
;@ exits 3
;@ shows :26:34: error: dot needs vectors of the same size, not 5 and 2
;@ rewrite run $file --entry unequal --arg 0
;@ exits 3
;@ shows not 0 and 2
;@ rewrite run $file --entry largest --arg 1
;@ exits 3
;@ shows an empty vector has no largest element
