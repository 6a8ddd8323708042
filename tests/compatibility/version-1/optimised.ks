(alias Point (Tuple Float Float))
(typeset Scalar Integer Float)
(edef input 't 't :effect :means (lam (x : 't) x))

(edef twice Integer (n : Integer)
  :cpp "2 * $1"
  :include "<cstdint>"
  :cost 2
  :means (lam (n : Integer) (mul 2 n)))

(producer countdown Integer (from : Integer)
  (state (i from))
  (if (gt i 0) (yield i (sub i 1)) (done)))

(transformer every 't (k : Integer) (x : 't)
  (state (wait 0))
  (if (eq wait 0) (yield x (sub k 1)) (skip (sub wait 1))))

(consumer position Integer (p : Lam 't Bool)
  (x : 't)
  (state (i 0))
  (if (p x) (done i) (skip (add i 1)))
  -1)

(def cube Float (x : Float)
  (mul x (mul x x)))

(def [rev cube] Float ((x : Float) (dy : Float))
  (mul dy (mul 3.0 (mul x x))))

(def grad Float (x : Float)
  (mul 3.0 (mul x x)))

(def prod Integer (v : (Vec Integer))
  (stream (elements v) (fold (lam ((a : Integer) (x : Integer)) (add (mul a 10) x)) 0)))

(def slice Integer ((fact : Integer) (goal : Integer) (cost : Integer))
  (sub fact (mul goal cost)))

(def sign String (n : Integer)
  (if (lt n 0) "-" (if (eq n 0) "0" "+\t\"")))

(def main Integer ()
  (let ((n (input 10)) (v (stream (range 1 (div n 2)) (collect))))
    (print 5.0 " " 12.0 " "
      (stream (elements v) (fold (lam ((a : Integer) (x : Integer)) (add (mul a 10) x)) 0))
      " "
      (sub n 6)
      " " n " "
      (if (lt n 0) "-" (if (eq n 0) "0" "+\t\""))
      "\n"
      (stream (countdown n) (every 3) (position (lam (x : Integer) (lt x 5))))
      " "
      (stream
        (elements v)
        (filter (lam (x : Integer) (gt x 1)))
        (map (lam (x : Integer) (twice x)))
        (sum))
      " "
      (stream
        ($zipped
          (stream (elements v))
          (stream ($tabulate (size v) (lam (i : Integer) (index (sub (sub (size v) 1) i) v)))))
        (collect))
      "\n"
      (loop go ((i 0) (s 0)) (if (lt i n) (go (add i 1) (add s i)) s))
      " "
      (loop next ((i 0) (w v)) (if (lt i 2) (next (add i 1) (set i 0 w)) w))
      " "
      (build (tuple 2 2) (lam ((i : Integer) (j : Integer)) (add (twice i) j)))
      " " 2 "\n"
      (add (some 1) (missing Integer))
      " "
      (or_else (stream (elements v) (find (lam (x : Integer) (gt x 2)))) 0)
      " "
      (felt -2)
      " "
      ($dummy (Tuple Float Bool))
      " "
      (assert (gt n 0) -$inf)
      "\n")))

(def norm Float ((p1 : Float) (p2 : Float))
  (sqrt (add (mul p1 p1) (mul p2 p2))))
