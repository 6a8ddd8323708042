; A guard of the library does not run a program's own loop at compile time, however constant it is.
(def total Integer (n : Integer) (if (eq n 0) 0 (add 1 (total (sub n 1)))))
(def slow Integer () (sumbuild 2000 (lam (i : Integer) (total i))))
(def main Integer () (assert (gt (slow) 0) (print (max (slow) 0) "\n")))
;@ prints 1999000
