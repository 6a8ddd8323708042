; A pipeline changes only the phases that it names.
(edef twice Float Float :means (lam (x : Float) (add x x)))
(def f Float (v : Vec Float) (sum (map (lam (x : Float) (let (y (sin x)) (add y y))) v)))
(def g Integer ((k : Integer) (a : Integer) (b : Integer)) (add (mul k a) (mul k b)))
(def main Integer () (print (f (Vec_init 0.0)) " " (g 2 3 4) "\n"))
;@ options --pipeline extends/after-fuse.toml
;@ prints 0 14
;@ rewrite opt $file --pipeline extends/after-fuse.toml
;@ shows \(stream .*\(twice \(sin x\)\)
;@ shows \(mul k \(add a b\)\)
;@ rewrite opt $file --pipeline extends/after-fuse.toml --until fuse
;@ hides \(twice
;@ rewrite opt $file --pipeline extends/order.toml --until nowhere
;@ exits 1
;@ shows own-rules, first, one-arg, simplify, fuse, early, one, two, three, .*algebra, .*unplaced, last, lower,
;@ rewrite opt $file --pipeline extends/order.toml --export g
;@ shows \(add \(mul k a\) \(mul k b\)\)

; Each file finds its rules beside itself, and each is an input of the build.
;@ rewrite opt $file --pipeline extends/team/default.toml
;@ shows \(twice \(cos x\)\)
;@ rewrite emit $file --pipeline extends/team/default.toml -o $out.hpp --depfile $out
;@ shows extends/team/default.toml
;@ shows extends/after-fuse.toml
;@ shows rules/default.toml
;@ shows extends/twice.rules
;@ shows extends/team/twice.rules
