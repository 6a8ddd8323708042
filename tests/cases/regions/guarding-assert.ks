; A loop that ends only if a check has passed stays behind that check, though the check is inside a call.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def check Integer (n : Integer) (if (gt n 100) (check (sub n 100)) (assert (gte n 0) n)))
(def count Integer (n : Integer) (loop go ((i n) (s 0)) (if (eq i 0) s (go (sub i 1) (add s i)))))
(def main Integer ()
  (let ((c (hide true))
        (n (hide -1))
        (a (if c 1 2))
        (ok (check n))
        (b (if c (count n) 0)))
    (print a a ok ok b b)))
;@ traps assert
