; `prod` and `slice` mean here what they would if the library did not have them.
(def slice String (x : 't) "mine")
(edef prod Float (Vec Float))
(def opaque Float (v : Vec Float) (prod v))
(def main Integer ()
  (print (slice 0 1 (range 3)) " " ([lib slice] 0 1 (range 3)) " " (prod (range 2 5)) "\n"))
;@ prints mine [0] 24
;@ rewrite opt $file --export opaque
;@ shows \(edef prod Float[\s\S]*\(prod v\)
