; A vector that is used twice is made once, and both of its readers start from it.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def f Integer (n : Integer)
  (let (odd (filter (lam (x : Integer) (eq (mod x 2) 1)) (range n)))
    (add (sum (map neg odd)) (first (drop 1 odd)))))
(def main Integer () (print (f (hide 8)) "\n"))
;@ prints -13
;@ rewrite opt $file --export f
;@ shows filter
;@ hides filter[\s\S]*filter
