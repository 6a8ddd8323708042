; A pattern sees through a shared let, and what it takes from there is still computed once.
(edef slow Integer Integer)
(edef fused Integer (Integer Integer Integer))
(rule "fuse" ((a : Integer) (b : Integer) (c : Integer)) (sub (mul a b) c) (fused a b c))
(def f Integer ((x : Integer) (n : Integer))
  (let (p (mul (slow x) n))
    (sumbuild n (lam (i : Integer) (bit_xor p (sub p i))))))
;@ rewrite opt $file --export f
;@ shows \(let \(+(\w+) \(slow x\)\)[\s\S]*sumbuild[\s\S]*\(fused \1 n i\)
;@ hides sumbuild[\s\S]*slow
