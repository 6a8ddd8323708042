; Two pairs unpack a call only if the second starts with the name of a function or a form.
(def halves (Tuple Integer Integer) (n : Integer) (tuple (div n 2) (mod n 2)))
(def main Integer ()
  (let ((a 5) (b 7))
    (print (let ((q r) (halves a)) (tuple q r)) " " (let ((a b) (c a)) (tuple a c)) " " (let ((x) (tuple b)) x) " "
           (let (((q r) (halves b)) (s (add q r))) s) " " (let () a) "\n")))
;@ prints 2,1 7,7 7 4 5
