; Exact powers wrap, and a negative exponent traps.
(edef opaque 't 't :effect :means (lam (x : 't) x))
(def main Integer ()
  (let (shown (print (map (lam (n : Integer) (pow (opaque 3) n)) (range 6)) " " (pow 0 (opaque 0)) " "
                     (pow 2 (opaque 64)) " " (pow (felt 3) (opaque 4294967296)) "\n"))
    (print (pow 2 (opaque -1)))))
;@ prints [1, 3, 9, 27, 81, 243] 1 0 1643121187803021037
;@ traps powers\.ks:6:12: error: the exponent is negative
;@ native
