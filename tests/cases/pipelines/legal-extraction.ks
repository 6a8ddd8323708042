; Extraction takes a legal term wherever there is one, whatever it costs.
(type T)
(edef abstract T T :cost 0)
(edef concrete T T :cost 1e18)
(edef pair T (T T))
(edef fused T T :cost 0)
(edef wrap T T :cost 0)
(edef whole T T :cost 500)
(edef stuck T T)
(equiv "select" (x : T) (abstract x) (concrete x))
(equiv "fuse" (x : T) (pair x x) (fused x))
(equiv "whole" (x : T) (wrap (stuck x)) (whole x))

(def dear T (x : T) (abstract (abstract x)))
(def stays T (y : T) (pair y y))
(def operand T (z : T) (wrap (stuck z)))
(def shared T ((c : Bool) (x : T) (y : T)) (let (t (abstract x)) (if c (pair t y) (pair y t))))
(def looped (Vec T) (v : Vec T) (map (lam (e : T) (abstract e)) v))
(def unused T (u : T) (let (t (stuck u)) u))
(def leftover T (x : T) (abstract (stuck x)))
;@ rewrite opt $file --pipeline legal/select.toml --export dear --export stays --export operand --export shared --export looped --export unused
;@ shows \(concrete \(concrete x\)\)
;@ shows \(pair y y\)
;@ shows \(whole z\)
;@ shows \(let \(t \(concrete x\)\)
;@ shows \(concrete e\)
;@ hides \((abstract|fused|stuck)\s

; The error is about what no rule can remove.
;@ rewrite opt $file --pipeline legal/select.toml --export leftover
;@ exits 1
;@ shows ks:20:35: error: `stuck` is not legal
;@ hides `abstract`
;@ rewrite why fuse $file --pipeline legal/select.toml --export stays
;@ shows costs no less, or is not legal
