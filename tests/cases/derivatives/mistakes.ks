(edef bessel Float Float)
(def [fwd bessel] Float ((x : Float) (dx : Float)) dx)
(def one_direction Float (x : Float) (grad (lam (y : Float) (bessel y)) x))
(def loud Float (x : Float) (let (unused (print x)) x))
(def with_effect Float (x : Float) (jvp loud x 1.0))
(def endless Float (x : Float) (grad endless x))
(def odd Float (x : Float) x)
(def [rev odd] Integer ((x : Float) (d : Float)) 1)
(def wrong_type Float (x : Float) (grad odd x))
(def wrong_size (Vec Float) (v : Vec Float) (vjp reverse v (Vec_init 1.0)))
(def checked Float (x : Float) (grad (lam (y : Float) (let (unused (assert (gt y 0.0) y)) y)) x))
(def area Float ((w : Float) (h : Float)) (mul w h))
(def [rev area] (Tuple Float Float) ((w : Float) (h : Float) (d : Float)) (tuple d d))
(def [fwd area] Float ((sides : Tuple Float Float) (d : Float)) d)
(def grad_area (Tuple Float Float) () (grad area (tuple 2.0 3.0)))
(def jvp_area Float () (jvp area (tuple 2.0 3.0) (tuple 1.0 0.0)))
;@ rewrite run $file --entry grad_area
;@ exits 1
;@ shows :13:1: error: as a derivative, `\[rev area\]` must take \(Tuple \(Tuple Float Float\) Float\), not \(Tuple Float Float Float\)
;@ rewrite run $file --entry jvp_area
;@ exits 1
;@ shows :14:1: error: as a derivative, `\[fwd area\]` must take .*, not \(Tuple \(Tuple Float Float\) Float\)
;@ rewrite opt $file --export one_direction
;@ exits 1
;@ shows :3:61: error: cannot differentiate this call of `bessel`: it has neither `:means` nor a `\[rev bessel\]`
;@ rewrite opt $file --export with_effect -O0
;@ exits 1
;@ shows :5:36: error: cannot differentiate a function that has an effect: it calls `print`
;@ rewrite opt $file --export endless
;@ exits 1
;@ shows :6:32: error: .*`endless`, which needs this very derivative
;@ rewrite opt $file --export wrong_type
;@ exits 1
;@ shows :8:1: error: as a derivative, `\[rev odd\]` must give Float, not Integer
;@ rewrite run $file --entry wrong_size --arg "(Vec_init 1.0 2.0)"
;@ exits 3
;@ shows :10:45: .*a tangent needs the size of its value, 2, not 1
;@ rewrite run $file --entry checked --arg -1.0
;@ exits 3
;@ shows :11:68: .*assert
;@ rewrite run $file --entry "[rev loud]" --arg 1.0 --arg 1
;@ exits 1
;@ shows no `\[rev loud\]` takes \(Tuple Float Integer\); it takes \(Tuple Float Float\)
