; Side by side, a search still stops calling its test once it has decided, and the stream ends when all have.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def main Integer ()
  (let (n (hide 4000000000000))
    (print (any (lam (i : Integer) (eq (div 6 (sub 3 i)) 6)) (range n)) " "
           (find (lam (i : Integer) (gt i 10)) (range n)) "\n")))
;@ optimised-only
;@ prints 1 11
;@ native
