; An index is checked even if the element that it selects does not depend on it.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def main Integer ()
  (print (index (hide 5) (map (lam (x : Integer) 7) (filter (lam (x : Integer) (gt x 0)) (range 3))))))
;@ traps ignored-element.ks:4:10: error: .*index 5
