; Defs that are too large to inline for their size still fuse.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def mix Integer (x : Integer) (bit_xor (mul x 31) (shr x 3)))
(def source (Vec Integer) (n : Integer)
  (map (lam (x : Integer) (mix (mix (mix (mix (mix (mix (mix (mix x))))))))) (range n)))
(def middle (Vec Integer) (v : Vec Integer)
  (filter (lam (x : Integer) (gte (mix (mix (mix (mix (mix (mix (mix (mix x)))))))) 0)) v))
(def sink Integer ((k : Integer) (v : Vec Integer))
  (fold (lam ((a : Integer) (x : Integer)) (add a (min 1 (mix (mix (mix (mix (mix (mix (mix x)))))))))) 0 (take k v)))
(def flow Integer (n : Integer) (sink 1 (middle (source n))))
(def main Integer () (print (flow (hide 1000000000000000)) "\n"))
;@ optimised-only
;@ prints 0
;@ rewrite opt $file --export flow
;@ hides collect|\(stream[\s\S]*\(stream
