; Inlining brings variables, forms and library functions into scopes where the program hides their names.
(edef hidden Integer Integer :effect :means (lam (x : Integer) x))
(def stream Integer (x : Integer) (hidden (add x 1)))
(def loop Integer (x : Integer) (hidden (add x 2)))
(def range Integer (x : Integer) (hidden x))
(def total Integer (n : Integer) (sum (filter (lam (x : Integer) (gt x 1)) ([lib range] n))))
(def main Integer ()
  (let ((filter (stream 3)) (add (loop 3)) (x (range 10)))
    (print (total filter) " " (total add) " " (mul x (total x)) "\n")))
;@ prints 5 9 440
