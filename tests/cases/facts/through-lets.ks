; A fact reaches a rule through lets, unpackings, regions and asserts, in either strategy.
(edef narrow Integer Integer :means (lam (x : Integer) (min x 99)))
(fact top Integer Integer :merge min)
(infer "top.mask" ((x : Integer) (m : Integer))
  (top (bit_and x m))
  m
  :when (and ($const m) (gte m 0)))
(infer "top.if" ((c : Bool) (a : Integer) (b : Integer)) (top (if c a b)) (max (top a) (top b)))
(infer "top.min" ((a : Integer) (b : Integer)) (top (min a b)) (top a))
(infer "top.min.other" ((a : Integer) (b : Integer)) (top (min a b)) (top b))
(rule "narrow.needless" (x : Integer) (narrow x) x :when (lte (top x) 99))

(def named (Vec Integer) ((x : Integer) (v : Vec Integer))
  (let (low (bit_and x 7))
    (map (lam (y : Integer) (add low (narrow (min y low)))) v)))
(def unpacked Integer (x : Integer)
  (let ((a b) (tuple (bit_and x 3) (mul x x))) (add (mul a b) (mul (narrow a) b))))
(def inner Integer (x : Integer) (narrow (let (t (bit_and x 31)) (min t (mul t t)))))
(def merged Integer ((x : Integer) (y : Integer)) (narrow (min (bit_and x 511) (bit_and y 63))))
(def branches Integer (x : Integer)
  (narrow (if (gt x 0) (let (t (assert (lt x 9000) x)) (bit_and x 1)) (bit_and x 2))))
(def wide Integer (x : Integer) (narrow (if (gt x 0) (bit_and x 1023) (bit_and x 1))))
(def main Integer ()
  (print (named 13 (Vec_init 2 500)) " " (unpacked 6) " " (inner 37) " " (merged 500 50) " " (branches 3) " " (wide 500)
         "\n"))
;@ prints [7, 10] 144 5 50 1 99
;@ rewrite opt $file --until own-rules --export named --export unpacked --export inner --export merged --export branches
;@ hides \(narrow
;@ rewrite saturate $file --export named --export unpacked --export inner --export merged --export branches
;@ hides \(narrow
;@ rewrite saturate $file --export wide
;@ shows \(narrow
;@ rewrite opt $file --export wide --disable top.if
;@ shows \(narrow
;@ hides \((fact|infer)
