; Each form of the language, and names that a later library might want.
(import "shapes.ks")
(edef input 't 't :effect :means (lam (x : 't) x))
(edef twice Integer (n : Integer) :cpp "2 * $1" :include "<cstdint>" :cost 2 :means (lam (n : Integer) (mul 2 n)))
(producer countdown Integer (from : Integer) (state (i from)) (if (gt i 0) (yield i (sub i 1)) (done)))
(transformer every 't (k : Integer) (x : 't) (state (wait 0)) (if (eq wait 0) (yield x (sub k 1)) (skip (sub wait 1))))
(consumer position Integer (p : Lam 't Bool) (x : 't) (state (i 0)) (if (p x) (done i) (skip (add i 1))) -1)

(def cube Float (x : Float) (mul x (square x)))
(def [rev cube] Float ((x : Float) (dy : Float)) (mul dy (mul 3.0 (square x))))
(def grad Float (x : Float) ([rev cube] x 1.0))
(def prod Integer (v : Vec Integer) (fold (lam ((a : Integer) (x : Integer)) (add (mul a 10) x)) 0 v))
(def slice Integer ((fact : Integer) (goal : Integer) (cost : Integer)) (sub fact (mul goal cost)))
(def apply 't ((f : Lam 't 't) (x : 't)) (f (f x)))
(def sign String (n : Integer) (cond ((lt n 0) "-") ((eq n 0) "0") (else "+\t\"")))

(def main Integer ()
  (let ((n (input 10))
        (v (range 1 (div n 2)))
        (m (build (tuple 2 2) (lam ((i : Integer) (j : Integer)) (add (twice i) j)))))
    (print (norm (tuple 3.0 4.0)) " " (grad 2.0) " " (prod v) " " (slice n 2 3) " " (apply neg n) " " (sign n) "\n"
           (~> (countdown n) (every 3) (position (lam (x : Integer) (lt x 5)))) " "
           (~> v (filter (lam (x : Integer) (gt x 1))) (map twice) sum) " " (zip v (reverse v)) "\n"
           (loop go ((i 0) (s 0)) (if (lt i n) (recur go (add i 1) (add s i)) (break go s))) " "
           (while ((i 0 (add i 1)) (w v (set i 0 w))) (lt i 2) w) " " m " " (get$2$2 (size m)) "\n"
           (add (some 1) (missing Integer)) " " (or_else (find (lam (x : Integer) (gt x 2)) v) 0) " "
           (mul (felt -1) (felt 2)) " " ($dummy (Tuple Float Bool)) " " (assert (gt n 0) -$inf) "\n")))
