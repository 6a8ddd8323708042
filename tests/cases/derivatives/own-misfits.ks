; A derivative that fits no overload or instance is an error, however many of those there are.
(def squared 't (x : 't) (mul x x))
(def [rev squared] 't ((x : 't) (d : Integer)) x)
(def max Float ((w : Float) (h : Float)) (mul w h))
(def [rev max] (Tuple Float Float) ((w : Float) (h : Float) (d : Float)) (tuple d d))
(def half Float (x : Float) (mul 0.5 x))
(def half Integer (n : Integer) (div n 2))
(def [rev half] Float ((x : String) (d : Float)) d)
(def polymorphic Float () (grad (lam (x : Float) (squared x)) 3.0))
(def library_name Float () (grad (lam (x : Float) (max x 2.0)) 3.0))
(def overloaded Float () (grad (lam (x : Float) (half x)) 3.0))
;@ rewrite run $file --entry polymorphic
;@ exits 1
;@ shows :3:1: error: as a derivative, `\[rev squared\]` must take \(Tuple Float Float\)
;@ rewrite run $file --entry library_name
;@ exits 1
;@ shows :5:1: error: as a derivative, `\[rev max\]` must take
;@ rewrite run $file --entry overloaded
;@ exits 1
;@ shows :8:1: error: as a derivative, `\[rev half\]` must take \(Tuple Float Float\)
