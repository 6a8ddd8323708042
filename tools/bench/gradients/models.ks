; Each model is a function of one vector. `NAME_value` and `NAME_gradient` run it, or its gradient, several times.
(def wave (Vec Float) ((n : Integer) (phase : Integer))
  (build n (lam (i : Integer) (sin (to_float (add (mul i i) phase))))))
(def values Float ((f : Lam (Vec Float) Float) (n : Integer) (rounds : Integer))
  (let (v (wave n 0))
    (sumbuild rounds (lam (r : Integer) (f (set 0 (sin (to_float r)) v))))))
(def gradients Float ((f : Lam (Vec Float) Float) (n : Integer) (rounds : Integer))
  (values (lam (v : Vec Float) (let ((value g) (value_and_grad f v)) (add value (index (div n 2) g)))) n rounds))

; A logistic regression: a matrix times the vector, and a sum.
(def logistic Float ((a : Tensor 2 Float) (w : Vec Float))
  (sum (map (lam (z : Float) (log (add 1.0 (exp z)))) (mul a w))))
(def features (Tensor 2 Float) ()
  (build (tuple 300 100) (lam ((i : Integer) (j : Integer)) (sin (to_float (mul i j))))))
(def logistic_value Float ()
  (let (a (features)) (values (lam (w : Vec Float) (logistic a w)) 100 20000)))
(def logistic_gradient Float ()
  (let (a (features)) (gradients (lam (w : Vec Float) (logistic a w)) 100 20000)))

; Scattered reads.
(def gather Float (v : Vec Float)
  (sumbuild (size v) (lam (i : Integer) (mul (index i v) (index (bit_and (mul i 7919) 8191) v)))))
(def gather_value Float () (values gather 8192 20000))
(def gather_gradient Float () (gradients gather 8192 20000))

; A loop that updates the vector in place.
(def relax Float (v : Vec Float)
  (while ((i 1 (add i 1)) (w v (set i (tanh (add (index i w) (index (sub i 1) w))) w)))
    (lt i (size v))
    (sum w)))
(def relax_value Float () (values relax 8192 1000))
(def relax_gradient Float () (gradients relax 8192 1000))

; Recursion.
(def halves Float ((v : Vec Float) (lo : Integer) (hi : Integer))
  (if (eq (sub hi lo) 1)
      (index lo v)
      (let (middle (div (add lo hi) 2))
        (mul (halves v lo middle) (cos (halves v middle hi))))))
(def tree Float (v : Vec Float) (halves v 0 (size v)))
(def tree_value Float () (values tree 8192 1000))
(def tree_gradient Float () (gradients tree 8192 1000))
