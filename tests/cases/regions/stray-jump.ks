; A rule that would take a jump out of tail position does not fire.
(rule "outside" ((c : Bool) (a : Integer) (b : Integer))
  (if c a b)
  (let (t (if c a b)) (neg (neg t)))
  :effects :when (not ($pure a)))
(def main Integer () (print (loop go ((i 0)) (if (lt i 3) (go (add i 1)) i)) "\n"))
;@ prints 3
