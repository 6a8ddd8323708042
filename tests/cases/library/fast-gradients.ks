; Under --fast-math, so do nested sums, sums of sums, and sparse terms added by a fold.
(edef opaque 't 't :effect :means (lam (x : 't) x))
(def neighbours (Vec Float) (n : Integer)
  (sumbuild (sub n 1) (lam (i : Integer) (ts_add (deltaVec n i 1.0) (deltaVec n (add i 1) 2.0)))))
(def window (Vec Float) (n : Integer)
  (sumbuild n (lam (i : Integer) (sumbuild 3 (lam (k : Integer) (deltaVec n (add i k) 1.0))))))
(def folded (Vec Float) (n : Integer)
  (fold (lam ((total : Vec Float) (i : Integer)) (ts_add total (deltaVec n i 2.0))) (constVec n 0.0) (range n)))
(def projected Float (v : Vec Float)
  (sumbuild (size v) (lam (i : Integer) (dot v (deltaVec (size v) i 2.0)))))
(def main Integer ()
  (let (n (opaque 200000))
    (print (sum (neighbours n)) " " (sum (window n)) " " (sum (folded n)) " " (projected (constVec n 1.0)) "\n")))
;@ options --fast-math
;@ optimised-only
;@ prints 599997 599997 400000 400000
;@ native
