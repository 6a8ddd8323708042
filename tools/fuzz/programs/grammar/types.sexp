; Whole programs, the types that they use, and the values at which expressions end.

(3 Program (let ((?n (hide [Size])) (?a (hide [(Known A)])) (?b (hide [(Known B)])))
             (show [T ?n Integer ?a A ?b B])))
(2 Program (let ((?n (hide [Size])) (?v (hide [(Known (Vec A))])) (?x (hide [(Known N)])))
             [with ?n Integer ?v (Vec A) ?x N (add (show [T]) (show [U]))]))
(1 Program (show [T]))

(3 Pipeline (let ((?n (hide [Size])) (?v (hide [(Known (Vec A))])) (?w (hide [(Known (Vec Integer))])))
              [with ?n Integer ?v (Vec A) ?w (Vec Integer) (show [or [(Vec T)] [T]])]))
(1 Pipeline (show [or [(Vec T)] [T]]))

(14 Type Integer)
(7 Type Float)
(3 Type Bool)
(1 Type Felt)
(5 Type (Vec [Element]))
(1 Type (Tensor 2 [Scalar]))
(2 Type (Tuple [Element] [Element]))
(1 Type [or (Tuple) (Tuple [Element]) (Tuple [Scalar] [Element] [Scalar]) String])
(2 Type (Optional [Element]))

(12 Element [Scalar])
(2 Element (Vec [Scalar]))
(2 Element (Tuple [Scalar] [Scalar]))
(1 Element (Optional [Scalar]))

(1 Scalar [or Integer Integer Integer Float Float Bool])

; A value with no variable in it.
(1 (Known Integer) [or -3 -1 0 0 1 1 2 2 3 4 5 7 [Extreme]])
(1 (Known Float) [or 0.0 -0.0 1.0 -1.0 2.0 0.5 0.1 -2.5 3.0 1e10 [or $inf -$inf $nan 1e308 5e-324 1e-30]])
(1 (Known Bool) [or true false])
(1 (Known Felt) (felt [(Known Integer)]))
(1 (Known String) [or "" "a" "b\n" "%d \\ \"q\""])
(1 (Known 't) ($dummy 't))
(1 (Known (Tuple)) (tuple))
(1 (Known (Tuple A)) (tuple [(Known A)]))
(1 (Known (Tuple A B)) (tuple [(Known A)] [(Known B)]))
(1 (Known (Tuple A B C)) (tuple [(Known A)] [(Known B)] [(Known C)]))
(1 (Known (Optional A)) [or (missing A) (some [(Known A)]) (some [(Known A)])])
(1 (Known (Vec A)) [or ($dummy (Vec A)) (Vec_init [(Known A)]) (Vec_init [(Known A)] [(Known A)])])
(3 (Known (Vec A)) (Vec_init [(Known A)] [(Known A)] [(Known A)] [(Known A)]))
(1 (Known (Tensor 2 A))
   (build (tuple [or 0 1 2 2 3] [or 0 1 2 3 3])
     (lam ((?i : Integer) (?j : Integer)) (if (lt ?i ?j) [(Known A)] (if (eq ?i 0) [(Known A)] [(Known A)])))))

(1 Extreme [or 9223372036854775807 -9223372036854775808 9223372036854775806 4294967296 63 64 -64])

(20 T [(Known T)] :leaf)
(1 T ($dummy T) :leaf)
(3 T (hide [(Known T)]) :leaf :effect)
(3 T (say [(Known T)]) :leaf :effect)
(3 T (let (!said (print "(" @ ")")) [(Known T)]) :leaf :effect)
(1 T (if (eq (print "(" @ ")") 0) [(Known T)] [(Known T)]) :leaf :effect)
(2 T (assert [Check] [(Known T)]) :leaf :assert)
(15 (Tuple A B) (tuple [A] [B]) :leaf)
(10 (Optional A) (some [A]) :leaf)
(15 (Vec A) (Vec_init [A] [A] [A]) :leaf)
(15 (Vec A) (build [or 2 3 5] (lam (?i : Integer) [A])) :leaf)
(30 (Vec Integer) (range [or 3 4 6]) :leaf)
(40 Bool ([Comparison] [N] [N]) :leaf)

; A small number that is not negative, unless the program may trap.
(10 Size [or 0 1 2 2 3 3 4 5])
(3 Size (bit_and [Integer] [or 3 7]))
(2 Size (max 0 (min [Integer] 5)))
(3 Size (size [(Vec A)]))
(1 Size (mod [Integer] 5) :trap)

; A small number of either sign.
(4 Small [Size])
(1 Small [or -1 -2 (mod [Integer] 6)])
