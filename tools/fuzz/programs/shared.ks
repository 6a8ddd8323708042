; What every generated program may call.

; Its effect keeps the optimiser from knowing the value.
(edef hide 't 't :effect :means (lam (x : 't) x))

(def say 't (x : 't) (let (unused (print "<" x ">")) x))

; Pure and costly. Its `:cpp` keeps it a call to the end, so that the interpreter can count them.
(edef toil 't 't :total :cost 1000 :cpp "$1"
  :means (lam (x : 't) (index 0 (build 1 (lam (i : Integer) x)))))

; Prints a value with every bit of its floats.
(edef show Integer 't :effect :means (lam (x : 't) (print x " ")))
(edef show Integer Float :effect
  :means (lam (x : Float)
    (loop scale ((y (abs x)))
      (cond ((or (eq y 0.0) (not (lt y $inf))) (print x " "))
            ((lt y 1e16) (scale (mul y 256.0)))
            ((gt y 4e18) (scale (div y 256.0)))
            (else (print x "~" (to_integer y) " "))))))
(edef show Integer (Tensor 'n 't) :effect
  :means (lam (t : Tensor 'n 't) (print "of " (size (map (lam (x : 't) (show x)) t)) "; ")))
(edef show Integer (Optional 't) :effect
  :means (lam (x : Optional 't) (if (is_missing x) (print "missing ") (show (or_else x ($dummy 't))))))
(edef show Integer ('a 'b) :effect :means (lam ((a : 'a) (b : 'b)) (add (show a) (show b))))

; One number from all the Floats in a value, in which each position counts for a different amount.
(def weigh Float (x : 't) 0.0)
(def weigh Float (x : Float) x)
(def weigh Float (v : Vec 't)
  (fold (lam ((total : Float) (x : 't)) (add (mul 0.75 total) (weigh x))) 0.0 v))
(def weigh Float (t : Tensor 2 't) (sum (map (lam (x : 't) (sin (weigh x))) t)))
(def weigh Float (x : Optional 't) (weigh (or_else x ($dummy 't))))
(def weigh Float ((a : 'a) (b : 'b)) (sub (weigh a) (mul 0.5 (weigh b))))
