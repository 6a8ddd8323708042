; A vector that can still be read is never changed in place.
(edef opaque 't 't :effect :means (lam (x : 't) x))
(def both (Tuple (Vec Integer) (Vec Integer)) ((a : Vec Integer) (b : Vec Integer))
  (tuple (set 0 7 a) b))
(def main Integer ()
  (let ((v (opaque (range 2)))
        (w (opaque (range 2)))
        (pair (opaque (tuple (range 2) 5)))
        (captured (opaque (range 2)))
        (peek (lam (i : Integer) (index i captured))))
    (print (both v v) "\n"
           (loop go ((i 0) (total 0))
             (if (lt i 2) (go (add i 1) (add total (sum (set i 10 w)))) total))
           "\n"
           (set 0 8 (get$1$2 pair)) pair "\n"
           (set 0 9 captured) (peek 0) "\n"
           (loop swap ((a (range 1)) (b (range 2)) (n (opaque 3)))
             (if (eq n 0) (tuple a b) (swap (set 0 n b) a (sub n 1))))
           "\n")))
;@ prints [7, 1],[0, 1]
;@ prints 21
;@ prints [8, 1][0, 1],5
;@ prints [9, 1]0
;@ prints [1, 1],[2]
;@ native
