; Each line has a function's slope forwards, backwards, and by hand.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def line Integer ((name : String) (f : Lam Float Float) (by_hand : Float))
  (let (x (hide 2.0))
    (print name " " (jvp f x 1.0) " " (grad f x) " " by_hand "\n")))
(def power Float ((x : Float) (n : Integer)) (if (eq n 0) 1.0 (mul x (power x (sub n 1)))))
(def iterate Float ((f : Lam Float Float) (n : Integer) (x : Float))
  (if (eq n 0) x (f (iterate f (sub n 1) x))))
(producer powers Float ((x : Float) (n : Integer))
  (state (p 1.0) (i 0))
  (if (lt i n) (yield p (mul p x) (add i 1)) (done)))
(def main Integer ()
  (let ((a (line "branch" (lam (x : Float) (if (gt x 5.0) (sqrt (neg x)) (mul x x))) 4.0))
        (b (line "loop" (lam (x : Float) (while ((p 1.0 (mul p x))) (lt p 5.0) p)) 12.0))
        (c (line "two exits"
                 (lam (x : Float)
                   (loop outer ((i 0) (p x))
                     (loop inner ((j 0) (q p))
                       (cond ((gt q 20.0) (break outer q))
                             ((eq j 2) (outer (add i 1) q))
                             (else (inner (add j 1) (mul q x)))))))
                 80.0))
        (d (line "recursion" (lam (x : Float) (power x 4)) 32.0))
        (e (line "closure" (lam (x : Float) (iterate (lam (y : Float) (mul x y)) 3 x)) 32.0))
        (f (line "stage" (lam (x : Float) (sum (powers x 4))) 17.0))
        (g (line "optional" (lam (x : Float) (or_else (mul (some x) (some x)) 0.0)) 4.0))
        (h (line "optionals in a vector"
                 (lam (x : Float)
                   (sum (filter_map (lam (o : Optional Float) o) (Vec_init (some x) (missing Float) (some x)))))
                 2.0))
        (i (line "update" (lam (x : Float) (let (v (set 0 (mul x x) (constVec 3 x))) (dot v v))) 40.0))
        (j (line "rows"
                 (lam (x : Float)
                   (let (m (Vec_init (constVec 2 x) (Vec_init x 1.0)))
                     (dot (index 0 m) (index 1 m))))
                 5.0))
        (k (line "second" (lam (x : Float) (grad (lam (y : Float) (power y 4)) x)) 48.0)))
    (line "inner constant" (lam (x : Float) (mul x (grad (lam (y : Float) (mul x y)) x))) 4.0)))
;@ native
;@ prints branch 4 4 4
;@ prints loop 12 12 12
;@ prints two exits 80 80 80
;@ prints recursion 32 32 32
;@ prints closure 32 32 32
;@ prints stage 17 17 17
;@ prints optional 4 4 4
;@ prints optionals in a vector 2 2 2
;@ prints update 40 40 40
;@ prints rows 5 5 5
;@ prints second 48 48 48
;@ prints inner constant 4 4 4
