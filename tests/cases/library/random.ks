; Programs rely on the very numbers. These are what SplitMix64 gives in unsigned 64-bit arithmetic.
(edef input 't 't :effect :means (lam (x : 't) x))
(def draws Integer ((seed : Integer) (i : Integer))
  (print (random_bits seed i) " " (random_uniform seed i) " " (random_normal seed i) "\n"))
(def mean Float (f : Lam Integer Float) (div (sumbuild 2000 f) 2000.0))
(def is_near Bool ((x : Float) (y : Float)) (lt (abs (sub x y)) 0.07))
(def main Integer ()
  (let ((a (draws 0 0)) (b (draws (input 42) 1)) (c (draws (input -1) -5)))
    (print (is_near 0.0 (mean (lam (i : Integer) (random_normal 7 i))))
           (is_near 1.0 (mean (lam (i : Integer) (pow (random_normal 7 i) 2))))
           (is_near 0.0 (mean (lam (i : Integer) (mul (random_normal 7 i) (random_normal 8 i)))))
           (is_near 0.0 (mean (lam (i : Integer) (mul (random_normal 7 i) (random_uniform 7 i))))) "\n")))
(def largest Bool () (lt ($fraction -1) 1.0))
;@ prints -6411193824288604561 0.652448 0.537502
;@ prints -816328817471504299 0.955747 0.0383875
;@ prints -7055700567627807579 0.61751 0.332073
;@ prints 1111
;@ rewrite run $file --entry largest --float 32
;@ shows ^true
