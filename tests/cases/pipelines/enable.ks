; One :fast-math rule, or a file of them, runs without the rest.
(rule "mine.third" (x : Float) (div x 3.0) (mul x 0.333) :fast-math)
(def f Float ((x : Float) (y : Float)) (sub (add x 0.0) (exp (log y))))
(def g Float (x : Float) (div x 3.0))
(def total Float ((n : Integer) (k : Float)) (sumbuild n (lam (i : Integer) (mul k (to_float i)))))
;@ rewrite opt $file --enable fast.add.zero
;@ shows \(sub x \(exp \(log y\)\)\)
;@ shows \(div x 3.0\)
;@ rewrite opt $file --enable arith.rules --disable fast.add.zero --verify
;@ shows \(sub \(add x 0.0\) y\)
;@ hides 0\.333\)
;@ rewrite opt --enable mine.third --enable fast.exp.log $file
;@ shows \(sub \(add x 0.0\) y\)
;@ shows \(mul x 0.333\)
;@ rewrite opt $file --enable ./enable.ks
;@ shows \(mul x 0.333\)

; A phase that waits for --fast-math runs if one of its own rules is turned on.
;@ rewrite why sum.accumulators $file --enable accumulators.rules
;@ shows fired in phase accumulators
;@ rewrite rules $file --enable mine.third
;@ shows sum.accumulators .*\(needs --fast-math\)
;@ hides mine.third .*accumulators

;@ rewrite opt $file --enable fast.add.zeor
;@ exits 1
;@ shows did you mean `fast.add.zero`
;@ rewrite opt $file --enable mul.one
;@ exits 1
;@ shows `mul.one` is not a `:fast-math` rule
;@ rewrite opt $file --enable let.rules
;@ exits 1
;@ shows `let.rules` has no `:fast-math` rule
