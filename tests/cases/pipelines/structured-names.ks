; `legal` and `[cost]` tell overloads and derivatives apart.
(type A)
(type B)
(type (Box 't))
(edef old 't 't)
(edef new 't 't)
(edef [rev [new A]] A (A A))
(edef [rev [new B]] B (B B))
(edef [fwd new] A (A A))
(equiv "renew" (x : 't) (old x) (new x))
(def a A (a : A) (old a))
(def b B (b : B) (old b))
(def boxed (Box A) (box : Box A) (old box))
(def back_a A (x : A) ([fwd new] ([rev new] x x) x))
(def back_b B (x : B) ([rev new] x x))
;@ rewrite opt $file --pipeline names/costs.toml
;@ shows \(new a\)
;@ shows \(old b\)
;@ shows \(new box\)
;@ hides warning
;@ rewrite opt $file --pipeline names/legal.toml --export a --export back_a
;@ shows \(new a\)
;@ hides warning
;@ rewrite opt $file --pipeline names/legal.toml --export b --export back_b
;@ exits 1
;@ shows ks:12:18: error: `old` is not legal
;@ shows ks:15:23: error: `\[rev new\]` is not legal
;@ rewrite check $file --pipeline names/misspelt.toml
;@ shows toml:5:10: warning: .*no function is named `olf`; did you mean `old`
;@ shows toml:5:17: warning: .*did you mean `stream`
;@ shows toml:5:27: warning: .*no `\[rev new\]` is declared for Float
;@ shows toml:8:1: warning: .*unknown type `C`
;@ shows toml:9:1: warning: .*no function is named `old`
;@ shows toml:10:1: warning: .*no `mul` is declared for Bool
;@ shows toml:11:1: warning:
