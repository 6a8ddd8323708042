; A missing condition ends a loop with a missing result.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def below (Optional Integer) (limit : Optional Integer)
  (while ((i (some 0) (add i (some 2)))) (lt i limit) i))
(def main Integer () (print (below (some (hide 5))) " " (below (hide (missing Integer))) "\n"))
;@ native
;@ prints 6 missing
