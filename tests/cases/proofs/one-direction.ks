; A rule marked :saturate would not stop if it were directed, and does not run backwards.
(edef spread Integer Integer :cost 9 :means (lam (x : Integer) (add x x)))
(edef narrow Integer Integer :cost 20 :means (lam (x : Integer) (mul x 2)))
(rule "swap" ((a : Integer) (b : Integer)) (bit_xor a b) (bit_xor b a) :saturate)
(rule "cancel" ((a : Integer) (b : Integer)) (bit_xor (bit_xor a b) b) a :saturate)
(rule "narrow" (a : Integer) (spread a) (narrow a) :saturate)
(def f Integer ((x : Integer) (y : Integer)) (bit_xor y (bit_xor y x)))
(def g Integer (x : Integer) (narrow x))
(test "swaps" ((x : Integer) (y : Integer)) (bit_xor x y) (bit_xor y x))
;@ rewrite opt $file
;@ hides bit_xor|\(spread x\)
;@ rewrite opt $file --until simplify
;@ shows bit_xor
;@ rewrite test $file
;@ shows 4 passed, 0 failed
