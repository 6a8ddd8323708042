; A call is one node whatever its arity, a def is none, and all the defs share one e-graph.
(type T)
(edef triple T (T T T))
(edef atom T Integer)
(rule "rotate" ((a : T) (b : T) (c : T)) (triple a b c) (triple b c a))
(def one T () (triple (atom 1) (atom 2) (atom 3)))
(def two T () (triple (atom 2) (atom 3) (atom 1)))
;@ rewrite saturate $file --stats $out
;@ shows "nodes": 9,
;@ shows "classes": 7,
;@ shows "stop": "saturated"
;@ shows "rotate": 2
;@ rewrite saturate $file --iterations 1 --stats $out
;@ shows "stop": "iterations"
