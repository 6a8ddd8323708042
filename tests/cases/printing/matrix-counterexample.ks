(rule "symmetric" (m : Tensor 2 Integer) (index (tuple 0 1) m) (index (tuple 1 0) m))
;@ rewrite test $file
;@ exits 1
;@ shows m = \[\[[-0-9 \[\]]+\]\]\n
