; Tuples in a loop's state become separate variables.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def fib Integer (n : Integer)
  (get$1$2 (fold (lam ((p : Tuple Integer Integer) (i : Integer)) (let ((a b) p) (tuple b (add a b))))
                 (tuple 0 1)
                 (range n))))
(def main Integer () (print (fib (hide 10)) "\n"))
;@ prints 55
;@ rewrite opt $file --export fib --until tidy
;@ shows \(loop \w+ \(\(\w+ 0\) \(\w+ 0\) \(\w+ 1\)\)
