; Operands run from left to right, although a callee's effects are not known until its definition has been read.
(def main Integer ()
  (let ((quiet (lam (n : Integer) (say n)))
        (a (tuple (say 1) (let (x (print 2)) x)))
        (b (sub (neg (quiet 3)) (if (eq (print 4) 0) 1 2)))
        (c (loop go ((i (ping 1)) (j (print 6))) (if (lt i 5) (go (say 7) (print 8)) j)))
        (d ((lam ((x : Integer) (y : Integer)) x) (generic 9) (print 0)))
        (e (stream (range (say 1)) (drop (neg (say 2))) (take (print 3)) (sum)))
        (f (stream ($zipped (stream (range (say 4))) (stream (range (print 5)))) (collect)))
        (g (while ((i 0 (say 6)) (j 0 (print 7))) (lt i 1) j))
        (h (twice say (print 8))))
    (print "\n")))
(def say Integer (n : Integer) (let (ignored (print n)) n))
(def generic 't (x : 't) (let (ignored (print x)) x))
(def twice Integer ((f : Lam Integer Integer) (n : Integer)) (add (f 9) (print n)))
(def ping Integer (n : Integer) (if (eq n 0) (print 5) (add (pong n) (print "!"))))
(def pong Integer (n : Integer) (neg (ping (sub n 1))))
;@ prints 12345!678901234567890
;@ native
