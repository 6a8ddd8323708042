; A stage with an effect of its own runs to its end before the next starts.
(edef hide 't 't :effect :means (lam (x : 't) x))
(transformer noted Integer (mark : String) (x : Integer)
  (state (count (print "<" mark)))
  (let (ignored (print mark x)) (yield x (add count 1)))
  (let (ignored (print count ">")) (done)))
(def main Integer () (print "=" (~> (range (hide 3)) (noted "a") (take 2) (noted "b") first) "\n"))
;@ native
;@ prints <aa0a1a23><bb0b12>=0
