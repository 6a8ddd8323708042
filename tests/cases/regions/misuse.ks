; A mistake in a rule about regions is an error at its position.
(rule "port" (x : Integer) (neg ($passes x 1)) x)
(rule "pair" (x : Integer) (neg x) x :apart)
(rule "made" (x : Integer) (neg x) ($somewhere x))
(rule "jump" (n : Integer) (loop go ((i n)) i) (loop go ((i n)) (let (j (if (lt i 0) (go 0) i)) j)))
(rule "absent" ((x : Integer) (y : Integer)) (neg ($or (abs x) (neg y))) x)
(rule "guard" (c : Bool) (not c) c :when ($not c))
(equiv "looks" (x : Integer) (neg ($and x ($somewhere 0))) x)
(rule "results" (x : Integer) (neg x) ($results x 1))
;@ rewrite check $file
;@ exits 1
;@ shows 2:33: error: `\$passes` takes first a variable of a loop
;@ shows 3:28: error: `:apart` needs
;@ shows 4:36: error: `\$somewhere` can only stand in a pattern
;@ shows 6:18: error: `x` is not in every match of the left side
;@ shows 7:42: error: `\$not` can only stand in a pattern
;@ shows 8:35: error: `\$and` looks at one term
;@ shows 9:51: error: the function of the results
;@ shows 5:\d+: error: a jump must stand in tail position
