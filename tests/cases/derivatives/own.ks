; What a program declares wins, for a def, an edef, a polymorphic def, a stage and a function of the library. None
; of these is the true derivative. The library's derivative is not that of a function which hides the library's.
(def clipped Float (x : Float) x)
(def [rev clipped] Float ((x : Float) (d : Float)) (min d 1.0))
(edef scaled (Vec Float) (Vec Float) :means (lam (v : Vec Float) v))
(edef [fwd scaled] (Vec Float) ((Vec Float) (Vec Float))
  :means (lam ((v : Vec Float) (d : Vec Float)) (mul 7.0 d)))
(def frozen 't (x : 't) x)
(def [rev frozen] (Tangent 't) ((x : 't) (d : Tangent 't)) (ts_scale 0.0 d))
(def [rev exp] Float ((x : Float) (d : Float)) (mul 9.0 d))
(consumer total Float () (x : Float)
  (state (t 0.0))
  (skip (add t x))
  t)
(def [rev total] (Vec Float) ((v : Vec Float) (d : Float)) (constVec (size v) 8.0))
(def sin Float (x : Float) (mul 5.0 x))
(def main Integer ()
  (let (v (Vec_init 1.0 2.0))
    (print (grad (lam (x : Float) (mul 4.0 (clipped x))) 1.0) " " (jvp (lam (x : Float) (mul 4.0 (clipped x))) 1.0 1.0)
           " " (jvp (lam (w : Vec Float) (sum (scaled w))) v v) " " (grad (lam (w : Vec Float) (sum (scaled w))) v) " "
           (grad (lam (w : Vec Float) (dot w (frozen w))) v) " " (grad (lam (w : Vec Float) (sum (exp w))) v) " "
           ([rev sin] 0.0 1.0) " " (grad [lib sin] 0.0) " " (grad total v) "\n")))
;@ prints 1 4 21 [1, 1] [1, 2] [9, 9] 5 1 [8, 8]
