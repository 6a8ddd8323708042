; One class may hold terms over variables of different scopes. Each use gets one that is in scope.
(edef hidden 't 't :effect :means (lam (x : 't) x))
(edef ignore Integer Integer :cost 1 :means (lam (x : Integer) 8))
(edef eight Integer (Tuple) :cost 90 :means (lam () 8))
(equiv "ignore" (x : Integer) (ignore x) (eight))
(def main Integer ()
  (print (build (hidden 2) (lam (i : Integer) (ignore i))) (build (hidden 1) (lam (j : Integer) (ignore j))) "\n"))
;@ prints [8, 8][8]
