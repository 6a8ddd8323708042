; An inner loop that only jumps outward fits any type, and a self tail call may stand inside a loop.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def search String ((limit : Integer) (tries : Integer))
  (loop rows ((i 1))
    (if (gt i limit)
        (if (gt tries 0) (search (mul limit 2) (sub tries 1)) "none")
        (loop columns ((j 1))
          (cond ((gt j i) (rows (add i 1)))
                ((eq (mul i j) 91) (break rows "found"))
                (else (recur columns (add j 1))))))))
(def main Integer () (print (search (hide 2) 1) " " (search (hide 2) 3) "\n"))
;@ native
;@ prints none found
