; The library's stages, and stages that a program declares.

(12 (Vec Integer) (range [Small]))
(8 (Vec Integer) (range [Small] [Small]))
(8 (Vec Integer) (range [Small] [Small] [or 1 2 -1 -2 3 [Extreme]]))
(3 (Vec Integer) (range [Small] [Small] [Small]) :trap)
(2 (Vec Integer) [or (range 9223372036854775803 9223372036854775807 [or 1 3])
                     (range -9223372036854775805 -9223372036854775808 -2)])

(30 (Vec A) (map [(Lam B A)] [(Vec B)]))
(20 (Vec A) (filter [(Lam A Bool)] [(Vec A)]))
(8 (Vec A) (filter_map [(Lam B (Optional A))] [(Vec B)]))
(14 (Vec A) (take [or [Small] [Small] [Integer]] [(Vec A)]))
(10 (Vec A) (drop [or 1 [Small] [Integer]] [(Vec A)]))
(7 (Vec A) (take_while [(Lam A Bool)] [(Vec A)]))
(7 (Vec A) (drop_while [(Lam A Bool)] [(Vec A)]))
(10 (Vec A) (scan [(Lam (Tuple A B) A)] [A] [(Vec B)]))
(16 (Vec A) (append [(Vec A)] [(Vec A)]))
(4 (Vec A) [or (append [(Vec A)]) (append [(Vec A)] [(Vec A)] [(Vec A)])])
(60 (Vec (Tuple A B)) (zip [(Vec A)] [(Vec B)]))
(16 (Vec A) (map [(Lam (Tuple B C) A)] (zip [(Vec B)] [(Vec C)])))
(16 (Vec A) (flat_map [(Lam B (Vec A))] [(Vec B)]))
(6 (Vec A) (flat_map (lam (?x : B) (map (lam (?y : C) [A]) [(Vec C)])) [(Vec B)]))
(4 (Vec (Tuple A B)) (zip [(Vec A)] (flat_map [(Lam C (Vec B))] [(Vec C)])))
(6 (Vec A) (map (lam ((?x : A) (?y : B)) ?x)
                (zip (flat_map (lam (?p : (Tuple C Integer))
                                 [or (let ((?a ?n) ?p) (map [(Lam Integer A) ?a C ?n Integer] (range (mod ?n 4))))
                                     (let (!f (lam (?i : Integer) [A])) (append (map !f (range 2)) (map !f (range [Small]))))
                                     (assert (lte 0 (size [(Vec B)])) [(Vec A)])])
                               [(Vec (Tuple C Integer))])
                     [(Vec B)])))
(4 (Vec A) (~> [(Vec B)] (filter [(Lam B Bool)]) (map [(Lam B A)]) [or reverse (take [Small])]))
(6 (Vec A) (if [Bool] [(Vec A)] [(Vec A)]))
(6 (Vec A) (let (?v [(Vec A)]) [with ?v (Vec A) [or (append ?v [(Vec A)] ?v) (take (size [(Vec A)]) ?v)]]))

(14 T (fold [(Lam (Tuple T A) T)] [T] [(Vec A)]))
(4 T (foldr [(Lam (Tuple T A) T)] [T] [(Vec A)]))
(3 T (first (append [(Vec T)] (Vec_init [T]))))
(2 T (let (?v [(Vec T)]) (if (is_empty ?v) [tail T ?v (Vec T)] (first ?v))))
(4 T (first [(Vec T)]) :trap)
(2 T (index [Size] [(Vec T)]) :trap)
(15 R (sum [(Vec R)]))
(8 Integer (size [(Vec A)]))
(30 (Optional A) (find [(Lam A Bool)] [(Vec A)]))
(3 T (or_else (find [(Lam T Bool)] [(Vec T)]) [T]))
(20 Bool ([or any all] [(Lam A Bool)] [(Vec A)]))
(8 Bool (member [A] [(Vec A)]))
(6 Bool (is_empty [(Vec A)]))

(8 (Vec A) [declare (producer !make A ((!n : Integer) (?p : B))
                      [with !n Integer ?p B (state (!i 0) (?s [C !i Integer]))]
                      [with !n Integer ?p B !i Integer ?s C
                        (if (gte !i !n)
                            [or (done) (last [A])]
                            (if [Bool]
                                (yield [A] (add !i 1) [C])
                                [or (skip (add !i 1) [C]) (yield [A] (add !i 2) ?s) (last [A]) (done)]))])
                    (!make [Small] [B])])
(10 (Vec A) [declare (transformer !change A (?p : C) (?x : B)
                       (state (?s [D ?p C]))
                       [with ?p C ?x B ?s D
                         (if [Bool] (yield [A] [D]) [or (skip [D]) (skip [D]) (yield [A] ?s) (last [A]) (done)])]
                       [with ?p C ?s D [or (last [A]) (done) (if [Bool] (last [A]) (done))]])
                     (!change [C] [(Vec B)])])
(4 (Vec A) [declare (transformer !change A (!f : (Lam B A)) (?x : B)
                      [with ?x B (if [Bool] (yield (!f [B])) [or (skip) (last (!f ?x)) (done)])])
                    (!change [(Lam B A)] [(Vec B)])])
(5 (Vec A) [declare (transformer !delay 't (?p : 't) (?x : 't)
                      (state (?s ?p) (!i 0))
                      [with ?p 't ?x 't ?s 't !i Integer
                        (if [Bool] (yield ?s ?x (add !i 1)) (skip ['t] [Integer]))]
                      (last ?s))
                    (!delay [A] [(Vec A)])])
(4 T [declare (consumer !reduce T (?p : B) (?x : A)
                (state (?s [C ?p B]) (!count 0))
                [with ?p B ?x A ?s C !count Integer
                  (if [Bool] (skip [C] (add !count 1)) [or (done [T]) (skip ?s !count)])]
                [T ?p B ?s C !count Integer])
              (!reduce [B] [(Vec A)])])
