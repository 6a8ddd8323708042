; `why` takes the name of a test, and for a rule it also covers the tests that fail.
(rule "mask" (x : Integer) (mod x 8) (bit_and x 7) :when (gte x 0))
(rule "halve" (x : Float) (div x 2.0) (mul x 0.5))
(equiv "swap" ((a : Integer) (b : Integer)) (bit_xor a (neg b)) (bit_xor (neg b) a))
(test "any number" (n : Integer) (mod n 8) (bit_and n 7))
(test "a size" (v : Vec Float) (mod (size v) 8) (bit_and (size v) 7))
(test "a third" (y : Float) (div (div y 2.0) 3.0) (mul (mul y 0.5) 0.5))
(test "by saturation" ((p : Integer) (q : Integer)) (bit_xor p q) (bit_xor q p))
(test "elsewhere" (y : Float) (sin y) y)
(test "broken" (y : Float) (sin y) y :rules ("nothing"))
;@ rewrite why "any number" $file
;@ shows :5:1: test "any number" fails: no rule fired
;@ shows :5:34: "mask": near miss: \(mod n 8\)\n  the guard \(gte x 0\) is false
;@ hides a third
;@ rewrite why "a third" $file
;@ shows fails: the result is not the expected term
;@ shows "halve": fired\n  - \(div y 2.0\)\n  \+ \(mul y 0.5\)
;@ shows the rule wants 2.0, and found 3.0
;@ rewrite why "by saturation" $file
;@ shows "swap": near miss: \(bit_xor p q\)\n  an operand differs: the rule wants \(neg b\), and found [pq]
;@ rewrite why "a size" $file
;@ shows test "a size" passes
;@ rewrite why elsewhere $file
;@ shows no term has the head of any pattern
;@ rewrite why broken $file
;@ shows it could not be run[\s\S]*no rule named `nothing`
;@ rewrite why mask $file
;@ shows test "any number" fails[\s\S]*:5:34: near miss: \(mod n 8\)
;@ hides a size
;@ rewrite why "any numbre" $file
;@ exits 1
;@ shows did you mean `any number`
