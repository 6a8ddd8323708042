; A guard sees the constant that a class has come to hold.
(rule "add.fold" ((a : Integer) (b : Integer))
  (add a b)
  ($eval (add a b))
  :when (and ($const a) ($const b)))
(rule "sub.self" (a : Integer) (sub a a) 0)
(equiv "add.swap" ((a : Integer) (b : Integer)) (add a b) (add b a))
(equiv "add.group" ((a : Integer) (b : Integer) (c : Integer)) (add (add a b) c) (add a (add b c)))
(def f Integer ((x : Integer) (y : Integer)) (add (add 2 x) (add (sub y y) 5)))
;@ rewrite saturate $file --iterations 6
;@ shows \(add (7 x|x 7)\)
