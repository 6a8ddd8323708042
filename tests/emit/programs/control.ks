; Loops, jumps, functions as values, and the order of effects.
(edef opaque 't 't :effect :means (lam (x : 't) x))
(def say Integer (x : Integer) (let (ignored (print "<" x ">")) x))
(def fibonacci Integer (n : Integer) (loop go ((a 0) (b 1) (k n)) (if (eq k 0) a (go b (add a b) (sub k 1)))))
(def search (Tuple Integer Integer) (n : Integer)
  (loop rows ((i 1))
    (if (gt i n) (tuple 0 0)
      (loop columns ((j 1))
        (cond ((gt j i) (rows (add i 1)))
              ((eq (mul i j) n) (break rows (tuple i j)))
              ((eq (mod j 4) 3) (columns (add j 2)))
              (else (columns (add j 1))))))))
(def early Integer (n : Integer)
  (add 1 (loop go ((i 0)) (if (lt i n) (if (eq (mul i i) 16) (neg i) (go (add i 1))) (let (k (say i)) (mul k k))))))
(def headless Integer (n : Integer)
  (mul 2 (loop go ((i n)) (let (half (div i 2)) (if (eq (say half) 1) i (go half))))))
(def down Integer (v : Vec Integer)
  (while ((i (sub (size v) 1) (sub i 1)) (digits 0 (add (mul digits 10) (index i v)))) (gte i 0) digits))
(def wraps Integer (start : Integer) (loop go ((i start) (n 0)) (if (gt i 0) (go (add i 1) (add n 1)) n)))
(def compose Integer ((f : Lam Integer Integer) (g : Lam Integer Integer) (x : Integer)) (f (g x)))
(def repeat Integer ((f : Lam Integer Integer) (n : Integer) (x : Integer)) (if (eq n 0) x (repeat f (sub n 1) (f x))))
(def tree Integer ((f : Lam Integer Integer) (n : Integer)) (if (lt n 2) (f n) (add (tree f (sub n 1)) (tree f (sub n 2)))))
(def ping Bool (n : Integer) (if (eq n 0) true (not (pong (sub n 1)))))
(def pong Bool (n : Integer) (if (eq n 0) false (ping (sub n 1))))
(def pair Integer (p : Tuple Integer (Tuple Integer (Tuple))) (add (get$1$2 p) (get$1$2 (get$2$2 p))))
(def main Integer ()
  (let ((k (opaque 3)) (plus (lam (x : Integer) (add x k))) (noisy (lam ((a : Integer) (b : Integer)) (sub (say a) (say b)))))
    (print (fibonacci (opaque 20)) " " (search (opaque 12)) " " (search (opaque 0)) " " (early k) " " (early (opaque 9)) " "
           (headless (opaque 20)) " " (down (opaque (Vec_init 1 2 3))) " " (wraps (opaque 9223372036854775805)) "\n"
           (compose plus neg 1) " " (repeat plus 4 0) " " (tree plus 5) " " (ping k) " " (noisy (opaque (tuple 1 2))) " "
           (pair (opaque (tuple 1 (tuple 2 (tuple))))) " " (and (eq (say 1) 0) (eq (say 2) 2)) " " (build 2 say) " "
           (~> (range 10) (filter (lam (x : Integer) (gt (say x) 4))) (map plus) (take 2)) " "
           (flat_map (lam (n : Integer) (range n)) (range k)) (zip (range k) (range 5 0 -2)) "\n")))
