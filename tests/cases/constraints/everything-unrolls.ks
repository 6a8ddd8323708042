; Stages of one's own, nested loops, tensors of rank 3, sorting and sums of vectors all flatten.
(transformer pairs (Tuple 't 't) () (x : 't)
  (state (waiting false) (held ($dummy 't)))
  (if waiting (yield (tuple held x) false x) (skip true x))
  (if waiting (last (tuple held held)) (done)))
(producer powers Felt (x : Felt)
  (state (p x))
  (yield p (mul p x)))
(edef cube Felt Felt :means (lam (x : Felt) (pow x 3)))
(def square_often Felt ((x : Felt) (n : Integer))
  (if (eq n 0) x (square_often (mul x x) (sub n 1))))
(def air (Vec Felt) ((x : Felt) (y : Felt))
  (let (block (set (tuple 0 1 1) y (constVec (tuple 2 2 2) x)))
    (append (map mul (pairs (Vec_init x y x)))
            (take 3 (powers x))
            (Vec_init (cube y) (square_often x 2) (sum block))
            (map (lam (n : Integer) (pow x n)) (sort_by lt (Vec_init 3 0 2)))
            (sumbuild 3 (lam (i : Integer) (deltaVec 2 (mod i 2) y)))
            (loop rows ((i 0) (v (enf x y)))
              (if (eq i 2)
                  v
                  (loop columns ((j 0) (w v))
                    (if (gt j i)
                        (rows (add i 1) w)
                        (columns (add j 1) (append w (Vec_init (mul x (index j w))))))))))))
;@ rewrite opt $file --pipeline constraints --export air
;@ hides Vec_init[\s\S]*Vec_init|\((loop|lam|if|index|build)\s
;@ rewrite run $file --pipeline constraints --entry air --arg '(felt 3)' --arg '(felt 2)' | sed 's/(felt \([0-9]*\))/\1/g'
;@ shows ^\(Vec_init 6 9 3 9 27 8 81 23 1 9 27 4 2 1 3 3 9\)

; A `zip` pulls from its sources through join points, whose handlers wait until it is known that they run.
(def zipped (Vec Felt) ((x : Felt) (y : Felt))
  (map sub (zip (flat_map (lam (n : Integer) (take n (powers x))) (range 3)) (append (enf x y) (drop 2 (powers y))))))
;@ rewrite run $file --pipeline constraints --entry zipped --arg '(felt 3)' --arg '(felt 1)'
;@ shows ^\(Vec_init \(felt 1\) \(felt 2\) \(felt 8\)\)
