; Uneven work for each element.
(def is_prime Bool (n : Integer)
  (loop try ((d 2))
    (cond ((gt (mul d d) n) true)
          ((eq (mod n d) 0) false)
          (else (try (add d 1))))))
(def main Integer ()
  (print (~> (range 2 1500000) (map (lam (n : Integer) (if (is_prime n) 1 0))) sum) "\n"))
