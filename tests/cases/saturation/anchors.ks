; Work stays where it was: outside the loop if a let put it there, and under its condition otherwise.
(edef hidden 't 't :effect :means (lam (x : 't) x))
(edef twice Integer Integer :cost 5 :means (lam (x : Integer) (add x x)))
(equiv "twice" (x : Integer) (twice x) (add x x))
(def f (Vec Integer) ((v : Vec Integer) (k : Integer))
  (let (total (sum v))
    (build 3 (lam (i : Integer) (if (lt k (size v)) (twice (index k v)) (add total i))))))
(def main Integer () (print (f (Vec_init 4 5) (hidden 1)) (f (Vec_init 4 5) (hidden 2)) "\n"))
;@ prints [10, 10, 10][9, 10, 11]
;@ rewrite saturate $file --export f
;@ shows \(sum v\)[\s\S]*\(build[\s\S]*\(if[\s\S]*\(index k v\)
;@ hides \(def f[\s\S]*\(twice
