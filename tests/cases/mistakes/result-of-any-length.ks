(def halves (Tuple Integer ...) (n : Integer) (tuple (div n 2) (mod n 2)))
;@ rewrite check $file
;@ exits 1
;@ shows result-of-any-length.ks:1:13: error: .*how long this result is
