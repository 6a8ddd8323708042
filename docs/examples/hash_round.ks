; The transition constraints of a hash: a round adds constants, raises each cell to the 7th power and mixes
; the cells with a 12 x 12 circulant matrix.
(alias Row (Tuple Felt Felt Felt Felt Felt Felt Felt Felt Felt Felt Felt Felt))

(def cells (Vec Felt) (row : Row)
  (let ((a b c d e f g h i j k l) row) (Vec_init a b c d e f g h i j k l)))

(def matrix (Tensor 2 Felt) ()
  (let (first_row (Vec_init 2 3 5 7 11 13 17 19 23 29 31 37))
    (build (tuple 12 12) (lam ((i : Integer) (j : Integer)) (felt (index (mod (add 12 (sub j i)) 12) first_row))))))

(def times (Vec Felt) ((m : Tensor 2 Felt) (v : Vec Felt))
  (build (get$1$2 (size m)) (lam (i : Integer)
    (sumbuild (size v) (lam (j : Integer) (mul (index (tuple i j) m) (index j v)))))))

(def box Felt ((x : Felt) (constant : Integer)) (pow (add x (felt constant)) 7))

(def round (Vec Felt) (state : Vec Felt) (times (matrix) (map2 box state (range 101 113))))

(def equal (Vec Felt) ((a : Vec Felt) (b : Vec Felt)) (flat_map enf (zip a b)))

; On an active row, the next row is either the round of this one or a copy of it.
(def air (Vec Felt) ((active : Felt) (hashing : Felt) (row : Row) (next : Row))
  (when active (select hashing (equal (cells next) (round (cells row))) (equal (cells next) (cells row)))))
