; Other patterns may bind more variables, hold the shared ones at any depth, and be several.
(type M)
(edef times M (M M) :cost 10)
(edef beside M (M M))
(edef left M M)
(edef right M M)
(edef scaled M (M Integer))
(edef marked M (M M M M))
(edef slow M M :cost 9)
(edef quick M (M Integer))
(edef each M (Lam Integer M))
(rule "times.left" ((a : M) (b : M) (c : M))
  (times a b)
  (left (times a (beside b c)))
  :with ((times a c)))
(rule "times.right" ((a : M) (b : M) (c : M))
  (times a c)
  (right (times a (beside b c)))
  :with ((times a b)))
(rule "slow.quick" ((a : M) (b : M) (n : Integer))
  (slow a)
  (quick a n)
  :with ((left (scaled a n)) (marked b _ _ a)) :when (not ($is 0 n)))

(def merged (Tuple M M) ((x : M) (y : M) (z : M)) (tuple (times x y) (times x z)))
(def alone M ((x : M) (y : M)) (times x y))
(def all (Tuple M M M) ((x : M) (y : M)) (tuple (slow x) (left (scaled x 2)) (marked y y y x)))
(def guarded (Tuple M M M) ((x : M) (y : M)) (tuple (slow x) (left (scaled x 0)) (marked y y y x)))
(def not_all (Tuple M M M) ((x : M) (y : M)) (tuple (slow x) (left (scaled x 2)) (marked x x x y)))
(def out_of_scope (Tuple M M M) (x : M)
  (tuple (slow x) (each (lam (i : Integer) (left (scaled x i)))) (marked x x x x)))
;@ rewrite saturate $file --export merged --iterations 1 --stats $out
;@ shows \(let \(t \(times x \(beside . .\)\)\)
;@ shows "extraction": "optimal"
;@ rewrite saturate $file --export alone --stats $out
;@ shows "nodes": 3
;@ rewrite saturate $file --export all
;@ shows \(quick x 2\)
;@ rewrite saturate $file --export guarded --export not_all --export out_of_scope --stats $out
;@ shows "fired": \{\}
