; Twice the sum of the squares of the odd numbers below n.
(def is_odd Bool (x : Integer) (eq (mod x 2) 1))

(def total Integer (n : Integer)
  (~> (range n)
      (filter is_odd)
      (map (lam (x : Integer) (mul x x)))
      (tap "squares")
      (map (lam (x : Integer) (mul x 2)))
      sum))

(def main Integer () (print (total 10) "\n"))
