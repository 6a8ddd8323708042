; Rules that never saturate stop at a limit, and the best so far is extracted.
(type T)
(edef up T T)
(edef down T T)
(edef wrap T T :cost 9)
(rule "grow" (x : T) (up x) (down (up (down x))))
(rule "unwrap" (x : T) (wrap x) x)
(def f T (x : T) (wrap (up x)))
;@ rewrite saturate $file --nodes 50 --iterations 1000 --stats $out
;@ shows "stop": "nodes"
;@ shows \(x : T\)\)?\s+\(up x\)\)
