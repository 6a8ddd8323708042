; Consumers that stop early, that have stages before them, or that are the program's own, all share one loop.
(edef hide 't 't :effect :means (lam (x : 't) x))
(consumer position Integer (wanted : Integer) (x : Integer)
  (state (i 0))
  (if (eq x wanted) (done i) (skip (add i 1)))
  -1)
(def odd Bool (x : Integer) (eq (mod x 2) 1))
(def summary (Tuple Integer Integer Integer Bool Integer Integer) (n : Integer)
  (let (v (filter (lam (i : Integer) (ne (mod i 3) 0)) (range n)))
    (tuple (sum v) (size v) (position 7 v) (all odd v) (sum (take 3 (filter odd v))) (max v))))
(def main Integer () (print (summary (hide 12)) "\n" (summary (hide 2)) "\n"))
;@ prints 48,8,4,0,13,11
;@ prints 1,1,-1,1,1,1
;@ native
;@ rewrite opt $file --until tidy --export summary
;@ hides \$push
;@ hides \(loop[\s\S]*\(loop
