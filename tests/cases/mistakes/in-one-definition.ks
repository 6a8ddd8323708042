(def f Flaot (x : Integer) x)
(def g Integer (count : Integer) (add (cout) (if 1 (get$3$2 count) (lenght count))))
(def g Integer (other : Integer) 0)
(edef h Integer Integer :mean 1)
(dfe k Integer () 1)
;@ rewrite check $file
;@ exits 1
;@ shows :1:8: error: unknown type `Flaot`; did you mean `Float`
;@ shows :2:40: error: unknown function `cout`
;@ shows :2:52: error: expected get\$I\$N
;@ shows :3:1: error: `g` is declared twice
;@ shows :4:25: error: unknown option `:mean`; did you mean `:means`
;@ shows :5:1: error: expected a declaration
