; `test --derivatives`, on derivatives that are right and wrong, and then on the library's table.
(def norm Float (v : Vec Float) (sqrt (dot v v)))
(def [rev norm] (Vec Float) ((v : Vec Float) (d : Float)) (mul (div d (norm v)) v))
(def [fwd norm] Float ((v : Vec Float) (dv : Vec Float))
  (jvp (lam (w : Vec Float) (sqrt (dot w w))) v dv))
(def relu Float (x : Float) (max x 0.0))
(def [rev relu] Float ((x : Float) (d : Float)) d)
(def total Float (v : Vec Float) (sum v))
(def [rev total] (Vec Float) ((v : Vec Float) (d : Float)) (constVec (add (size v) 1) d))
(edef opaque Float Float)
(def [fwd opaque] Float ((x : Float) (dx : Float)) (mul x dx))
(def [rev opaque] Float ((x : Float) (dy : Float)) (div dy x))
(def [rev norm] Float ((x : Integer) (d : Float)) d)
;@ rewrite test $file
;@ shows ^0 passed, 0 failed
;@ rewrite test --derivatives $file
;@ exits 1
;@ shows "\[rev norm\]": agrees with finite differences on \d+ inputs, and with `\[fwd norm\]` on \d+ inputs
;@ shows :7:1: error: derivative "\[rev relu\]" failed.*\n  x  = -.*\n.*\n.*\n  it gives a slope of .*, and finite differences 0
;@ shows has the wrong size
;@ shows and `\[rev opaque\]` -?\d
;@ shows :13:1: error: .*its type is not that of a derivative of any `norm`
;@ shows 2 passed, 5 failed
;@ rewrite test --derivatives --filter [ ../../../rules/derivatives
;@ shows "\[rev set\]": agrees with finite differences on \d+ inputs, and with `\[fwd set\]`
;@ hides (not checked[\s\S]*){2}
;@ shows 34 passed, 0 failed
