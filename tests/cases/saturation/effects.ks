; Rules fire between effects and jumps, which keep their number and their order.
(edef hidden 't 't :effect :means (lam (x : 't) x))
(edef twice Integer Integer :cost 5 :means (lam (x : Integer) (add x x)))
(equiv "twice" (x : Integer) (twice x) (add x x))
(def main Integer ()
  (let (total (loop count ((i 0) (total 0))
                (if (lt i 3)
                    (let (shown (add (print (twice i)) (print (twice i))))
                      (count (add i 1) (add total (twice (add i shown)))))
                    total)))
    (print " " (twice total) "\n")))
;@ prints 002244 12
;@ rewrite saturate $file
;@ hides \(def main[\s\S]*\(twice
