(def f (Optional String) (s : Optional String) (add s s))
(def unused 't (x : 't) (negg x))
;@ rewrite check $file
;@ exits 1
;@ shows inside-the-library.ks:1:48: error: no `add` takes \(Tuple \(Optional String\)
;@ shows :2:26: error: unknown function `negg`; did you mean `neg`
