(def a Integer () (loop go ((i 0)) (sumbuild 2 (lam (j : Integer) (go j)))))
(def b Integer () (loop go ((i 0)) (let (x (break go 1)) x)))
(def c Integer () (loop go ((i 0)) (if true (go 1.0) (recur gone 1))))
(def d Integer (c : Optional Bool) (if c 1 2))
(transformer e Integer () (x : Integer)
  (state (n 0))
  (if true (yield x) x))
;@ rewrite check $file
;@ exits 1
;@ shows :1:67: error: a jump must stand in tail position
;@ shows :2:44: error: a jump must stand in tail position
;@ shows :3:49: error: operand 1 of this jump must be Integer, not Float
;@ shows :3:61: error: expected the name of an enclosing loop
;@ shows :4:36: error: this condition may be missing
;@ shows :7:12: error: `yield` takes 2 operands here, not 1
