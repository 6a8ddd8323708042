(def pick Integer (i : Integer) (index i (Vec_init 1 2)))
(def down Integer (n : Integer) (if (eq n 0) (neg (pick 5)) (neg (down (sub n 1)))))
(def each (Vec Integer) (n : Integer) (map (lam (k : Integer) (down k)) (Vec_init n)))
(def even Integer (n : Integer) (if (eq n 0) (pick 2) (odd (sub n 1))))
(def odd Integer (n : Integer) (even (sub n 1)))
;@ rewrite run $file -O0 --entry each --arg 1000
;@ exits 3
;@ shows :1:33: error: index 5 is out of range for size 2\n.*\n.*\n.*:2:51: note: in `pick`, called here\n
;@ shows :2:66: note: in `down`, called here 1000 times over\n.*\n.*\n.*:3:63: note: in `down`, called here\n
;@ shows :3:39: note: in `map`, called here\n
;@ rewrite run $file -O0 --entry even --arg 100000 2>&1 | grep note: | sed -n '9p;$='
;@ shows ^rewrite: note: through 99990 more calls\n12\n
;@ rewrite run $file --entry each --arg 1000
;@ exits 3
;@ hides note:
