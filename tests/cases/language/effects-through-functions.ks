; A function that is handed an effect has it, however it uses the result.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def twice 't ((f : Lam 't 't) (x : 't)) (let (ignored (f x)) (f x)))
(def say Integer (x : Integer) (let (ignored (print x)) x))
(def ping Integer (n : Integer) (if (eq n 0) 0 (add (say n) (pong (sub n 1)))))
(def pong Integer (n : Integer) (mul 0 (ping n)))
(def main Integer ()
  (let ((f (lam (x : Integer) (say x)))
        (a (twice f 1))
        (b (size (map say (Vec_init 2 3))))
        (c (pong (hide 2)))
        (d (sub (f 4) (f 4))))
    (print "=" (tuple (say 5) (say 6)) "\n")))
;@ native
;@ prints 1123214456=5,6
