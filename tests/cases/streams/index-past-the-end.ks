; An index that has become a stage still traps, at its own position.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def main Integer () (print (index (hide 3) (filter (lam (x : Integer) (lt x 3)) (range 9)))))
;@ native
;@ traps index-past-the-end.ks:3:29: error: .*index 3
