; sort_by is stable, and right at every length.
(edef opaque 't 't :effect :means (lam (x : 't) x))
(def shorter Bool ((a : Tuple Integer Integer) (b : Tuple Integer Integer))
  (lt (get$1$2 a) (get$1$2 b)))
(def is_sorted Bool (n : Integer)
  (eq (sort_by lt (map (lam (i : Integer) (mod (mul i 101) n)) (range n))) (range n)))
(def main Integer ()
  (print (sort_by shorter (zip (opaque (Vec_init 2 1 2 0 1)) (range 5))) " " (all is_sorted (range (opaque 40))) "\n"))
;@ prints [0,3, 1,1, 1,4, 2,0, 2,2] 1
;@ native
