; An empty tensor takes no time to build, however many rows it has.
(def blank (Tensor 3 Float) (n : Tuple Integer Integer Integer)
  (build n (lam ((i : Integer) (j : Integer) (k : Integer)) (to_float (print i j k)))))
(edef opaque Integer Integer :effect :cpp "$1 + std::time(nullptr) / 1000000000000" :include "<ctime>"
  :means (lam (n : Integer) n))
(def main Integer ()
  (let ((many (opaque 1099511627776)) (none (opaque 0)))
    (print (size (blank (tuple many 4 none))) " " (size (blank (tuple many none 4))) "\n")))
;@ prints 1099511627776,4,0 1099511627776,0,4
;@ native
