; Bindings, branches, checks, effects and loops.

(22 T (let (?x [A]) [tail T ?x A]))
(6 T (let (?v [(Vec A)]) [tail T ?v (Vec A)]))
(4 T (let ((?x [A]) (?y [B ?x A])) [tail T ?x A ?y B]))
(5 T (let ((!x ?y) [(Tuple A B)]) [tail T !x A ?y B]))
(1 T (let (((?x) [(Tuple A)]) ((?y ?z) [(Tuple B C) ?x A])) [tail T ?x A ?y B ?z C]))

(16 T (if [Bool] [tail T] [tail T]))
(2 T (cond ([Bool] [tail T]) ([Bool] [tail T]) (else [tail T])))
(1 T (if [Bool] [same e [T]] [same e]))
(2 T (if [same c [Bool]] (if [or [same c] (not [same c])] [tail T] [tail T]) [tail T]))
(3 T (let ((?x [N]) (?y [N ?x N]))
       [with ?x N ?y N
         (if ([Comparison] ?x ?y)
             (if ([Comparison] [or ?x ?y] [or ?x ?y [(Known N)]]) [tail T] [tail T])
             (if ([Comparison] [or ?x ?y] [or ?x ?y]) [tail T] [tail T]))]))
(2 T (let (?x [Integer])
       [with ?x Integer
         (if ([Comparison] ?x [(Known Integer)])
             (if ([Comparison] ([or add sub mul] ?x [(Known Integer)]) [(Known Integer)]) [tail T] [tail T])
             [tail T])]))

(2 T (let (?c [Bool]) [with ?c Bool (if ?c (assert ?c [tail T]) [tail T])]))
(2 T (if [same c [Bool]] [tail T] (assert (not [same c]) [tail T])))
(1 T (if (hide false) (assert false [tail T]) [tail T]) :effect)
(1 T (tap "seen" [T]))

(8 T (say [T]) :effect)
(3 T (hide [T]) :effect)
(4 T (let (?x (print [A] ";")) [tail T ?x Integer]) :effect)

(3 T (let (!said (print "(" @ ")")) [tail T]) :effect)
(2 T (let ((?x [A]) (!said (print "(" @ ")"))) [tail T ?x A]) :effect)
(2 T (if (eq (print "(" @ ")") [or 0 1 [Integer]]) [tail T] [tail T]) :effect)
(2 T (if [Bool] (let (!said (print "(" @ ")")) [tail T]) [tail T]) :effect)
(1 T ((lam (?x : A) (let (!said (print "(" @ ")")) [T])) [A]) :effect)
(1 T ((let (!said (print "(" @ ")")) (lam (?x : A) [T])) [A]) :effect)

; Asserts: whose value is used or not, and ahead of effects.
(1 Check [or [Bool] [Bool] (or [Bool] [Bool]) (ne [Integer] [(Known Integer)])])
(10 T (assert [Check] [tail T]) :assert)
(6 T (let (!unused (assert [Check] [(Known A)])) [tail T]) :assert)
(2 T (let (!unused [A]) [tail T]) :assert)
(3 T (let ((?x (assert [Check] [A])) (!said (print "(" @ ")"))) [tail T ?x A]) :assert :effect)
(2 T (let ((!x [T]) (!said (print "(" @ ")"))) !x) :assert :effect)
(1 T [or (get$1$2 (tuple [T] (assert [Check] 0))) (get$2$2 (tuple (assert [Check] 0) [T]))] :assert)
(2 Integer [or (mul 0 (assert [Check] [Integer])) (sub [same e (assert [Check] [Integer])] [same e])] :assert)
(1 T [declare (def !f Integer (?x : A) (assert [Check] 0)) (let (!unused (!f [A])) [T])] :assert)

; Work that must not be repeated.
(6 T (toil [T]))
(3 T (let (?x (toil [A])) [tail T ?x A]))

; A counter has a name of its own, so that every jump can advance it.
(6 T (loop !next ((!i 0) (?a [A]))
       [with !i Integer ?a A
         (if (lt !i [Size])
             [jumps (!next (add !i 1) [A]) (recur !next (add !i [or 1 2]) [A]) (break !next [T]) [tail T]]
             [tail T])]))
(6 T (let (!n [Small])
       (loop !next ((?a [T]) (!i [or 0 0 1 -1]))
         [with !i Integer ?a T !n Integer
           (if ([or lt lte] !i !n) (!next [T] (add !i [or 1 1 2])) [or ?a [tail T]])])))
(3 T (loop !next ((!i [Small]) (?a [T]) (?b [T]))
       [with !i Integer ?a T ?b T
         (if (lte !i 0)
             [or ?a [tail T]]
             [or (!next (sub !i 1) ?b ?a) (!next (sub !i 1) [T] ?a)
                 [jumps (!next (sub !i 1) [T] [T]) [tail T]]])]))
(3 T (loop !outer ((!i 0) (?a [A]))
       [with !i Integer ?a A
         (if (gte !i [Size])
             [tail T]
             (loop !inner ((!j [or 0 !i]) (?b [B]))
               [with !j Integer ?b B
                 (if (lt !j [Size])
                     [jumps (!inner (add !j 1) [B]) (!inner (add !j 1) [B]) (!outer (add !i 1) [A])
                            (break !outer [T]) [tail T]]
                     (!outer (add !i 1) [A]))]))]))
(3 T (while ((!i 0 (add !i 1)) (?a [T] [T !i Integer ?a T])) [with !i Integer ?a T (and (lt !i 4) [Bool])] ?a))
(1 T (let (!top [or 9223372036854775807 9223372036854775805])
       (loop !next ((!i (sub !top [or 0 2 3])) (?a [T]))
         [with ?a T (if (gt !i 0) (!next (add !i 1) [or ?a (if (lt (add !i 1) !i) [T] [T])]) ?a)])))
(10 (Optional A) (loop !next ((!i (some 0)) (?a [(Optional A)]))
                   [with ?a (Optional A)
                     (if (lt !i [or (some [Size]) (if [Bool] (some 3) (missing Integer))])
                         (!next (add !i (some 1)) [(Optional A)])
                         ?a)]))
