; Every kind of gdef, and the same names without one. A gdef keeps its function in the output.
(def squares (Vec Float) (v : Vec Float) (map (lam (x : Float) (mul x x)) v))
(def cube Float (x : Float) (pow x 3))
(def apply Float ((f : Lam Float Float) (x : Float)) (f x))
(gdef fwd [squares (Vec Float)])
(gdef rev [squares (Vec Float)])
(gdef suffwdpass [squares (Vec Float)])
(gdef sufrevpass [squares (Vec Float)])
(gdef sufrev [squares (Vec Float)])
(gdef CL [squares (Vec Float)])
(gdef shape [rev [squares (Vec Float)]])
(def reversed (Tangent 't) ((x : 't) (d : Tangent 't)) ([rev squares] x d))
(def main Integer ()
  (let ((v (Vec_init 1.0 3.0))
        (d (Vec_init 1.0 0.5))
        ((y saved) ([suffwdpass squares] v)))
    (print ([fwd squares] v d) ([rev squares] v d) ([sufrev squares] v d) y ([sufrevpass squares] d saved)
           ([CL squares] v) ([shape [rev squares]] v d) (reversed v d) " "
           ([fwd [rev cube]] (tuple 2.0 1.0) (tuple 1.0 0.0)) " "
           ([rev apply] (tuple (lam (x : Float) (cube x)) 2.0) 1.0) " " (map2 [rev cube] v d) "\n")))
;@ prints [2, 3][2, 3][2, 3][1, 9][2, 3][1, 9]2[2, 3] 12 ,12 [3, 13.5]
;@ rewrite opt $file
;@ shows \(def \[sufrevpass \[squares \(Vec Float\)\]\]
;@ hides gdef|vjp
;@ rewrite opt $file --export cube
;@ hides squares
;@ rewrite emit $file --export "[rev squares]"
;@ shows Vec<double> rev_of_squares\(
;@ rewrite run $file --entry "[fwd cube]" --arg 2.0 --arg "(grad cube 1.0)"
;@ shows ^36
