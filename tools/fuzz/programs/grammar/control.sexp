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

(3 T (assert [Bool] [tail T]) :trap)
(2 T (let (?c [Bool]) [with ?c Bool (if ?c (assert ?c [tail T]) [tail T])]))
(2 T (if [same c [Bool]] [tail T] (assert (not [same c]) [tail T])))
(1 T (if (hide false) (assert false [tail T]) [tail T]) :effect)
(1 T (tap "seen" [T]))

(8 T (say [T]) :effect)
(3 T (hide [T]) :effect)
(4 T (let (?x (print [A] ";")) [tail T ?x Integer]) :effect)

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
