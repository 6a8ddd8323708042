(edef next Integer Integer)
(edef count Integer Integer)
(rule "count" (n : Integer) (count n) (count ($eval (add n 1))) :when ($const n) :saturate)
(rule "next" (n : Integer) (next n) (count n))
(goal "near" () (count 0) (count 3))
(goal "far" () (count 0) (count 100) :iterations 100)
(goal "few iterations" () (next 0) (count 100) :iterations 2)
(goal "few nodes" () (count 0) (count 100) :nodes 10)
;@ rewrite prove $file --proofs $out
;@ exits 1
;@ shows goal "far": proved in 100 steps
;@ shows limits.ks:7:1: error: goal "few iterations" is not proved: .*stop: iterations, after 2 iterations
;@ shows "few nodes" is not proved: .*stop: nodes.*\n  cheapest first term:  \(count 0\)\n  cheapest second term: \(count 100\)
;@ shows \{"name": "few nodes", "proved": false, "stop": "nodes"
;@ shows 2 proved, 2 not proved
;@ rewrite prove $file --iterations 2
;@ exits 1
;@ shows 1 proved, 3 not proved
;@ rewrite prove $file --disable count
;@ exits 1
;@ shows stop: saturated
;@ rewrite test $file
;@ exits 1
;@ shows goal "few nodes" failed: .*stop: nodes
;@ shows 4 passed, 2 failed
