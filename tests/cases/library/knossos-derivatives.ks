; The derivatives of a product, through the functions that Knossos uses for fold and map.
(edef opaque 't 't :effect :means (lam (x : 't) x))
(alias Pair (Tuple Float Float))
(def product Float (v : Vec Float) (fold mul 1.0 v))
(def forward Float ((operands : Pair) (d : Pair))
  (add (mul (get$1$2 d) (get$2$2 operands)) (mul (get$1$2 operands) (get$2$2 d))))
(def backward (Tuple Float Pair) ((operands : Pair) (d : Float))
  (tuple 1.0 (tuple (mul d (get$2$2 operands)) (mul d (get$1$2 operands)))))
(def gradient (Vec Float) ((v : Vec Float) (d : Float))
  (get$2$2 (get$2$2 (RFold 0 0.0 mul backward 1.0 v d))))
(def main Integer ()
  (let ((v (opaque (Vec_init 2.0 3.0 4.0)))
        ((squares slopes) (suffwdpass_map (lam (x : Float) (tuple (mul x x) (add x x))) v)))
    (print (FFold mul 1.0 v forward 0.0 (Vec_init 1.0 0.0 1.0)) " " (RFold 0 0.0 mul backward 1.0 v 1.0) " "
           (lt ($check product gradient v (constVec 3 0.000001) 1.0) 0.0001) "\n"
           squares (sufrevpass_map 0.5 (lam ((d : Float) (slope : Float)) (tuple (mul d slope) d)) v slopes) "\n"
           ($copydown ($inline ($trace (product v)))) "\n")))
;@ prints Trace[24]
;@ prints 18 3,24,[12, 8, 6] 1
;@ prints [4, 9, 16][8, 18, 32],9.5
;@ prints 24
;@ native
