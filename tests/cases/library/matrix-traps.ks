(alias Matrix (Tensor 2 Integer))
(def row_size Integer ((i : Integer) (m : Matrix)) (size (row i m)))
(def column_total Integer ((j : Integer) (m : Matrix)) (sum (column j m)))
(def square Matrix (m : Matrix) (matmul m m))
(def resized Matrix ((n : Tuple Integer Integer) (m : Matrix)) (reshape n m))
(def least Integer (n : Integer) (min (range n)))
;@ rewrite run $file --entry row_size --arg 2 --arg '(constVec (tuple 2 0) 1)'
;@ exits 3
;@ shows :2:58: error: row 2 is out of range for size 2 x 0
;@ rewrite run $file --entry column_total --arg -1 --arg '[[1 2]]'
;@ exits 3
;@ shows column -1 is out of range for size 1 x 2
;@ rewrite run $file --entry square --arg '[[1 2]]'
;@ exits 3
;@ shows matmul needs the inner sizes to agree, not 1 x 2 and 1 x 2
;@ rewrite run $file --entry resized --arg '(tuple 2 -1)' --arg '[[1 2 3]]'
;@ exits 3
;@ shows cannot reshape 3 elements to the size 2 x -1
;@ rewrite run $file --entry resized --arg '(tuple -1 -1)' --arg '[[1]]'
;@ exits 3
;@ shows only one size can be left as -1
;@ rewrite run $file --entry resized --arg '(tuple -2 -2)' --arg '[[1 2 3 4]]'
;@ exits 3
;@ shows the size -2 is negative
;@ rewrite run $file --entry resized --arg '(tuple 4611686018427387905 4)' --arg '[[1 2 3 4]]'
;@ exits 3
;@ shows the tensor is too large
;@ rewrite run $file --entry least --arg 0
;@ exits 3
;@ shows an empty vector has no smallest element
