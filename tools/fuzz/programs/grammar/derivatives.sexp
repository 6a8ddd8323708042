; Programs that differentiate, and more Floats for them. derivatives.ks has what they call.

(1 Derivative
   (show_derivatives
     (lam ((x : Float) (v : (Vec Float)) (rows : (Vec (Vec Float))) (items : (Vec (Tuple Float Integer))) (n : Integer))
       (add (weigh [T]) (weigh [or [Float] [(Vec Float)]])))
     (hide (tuple 0.73 (Vec_init 1.37 -0.61 0.29) (Vec_init (Vec_init 0.43 -1.19) (Vec_init 0.83))
                  (Vec_init (tuple 1.13 2) (tuple -0.47 0)) [or 1 2 3]))
     (tuple 0.31 (Vec_init -0.53 0.97 0.67) (Vec_init (Vec_init 1.09 0.23) (Vec_init -0.71))
            (Vec_init (tuple 0.59 (tuple)) (tuple 0.89 (tuple))) (tuple))))

(40 Type [or Float (Vec Float)])
(2 Scalar Float)
(60 Float (add [Float] (weigh [A])))
