; The functions of matrices, on values that are known only when the program runs.
(edef input 't 't :effect :means (lam (x : 't) x))
(def main Integer ()
  (let ((m (input [[1 2 3] [4 5 6]])) (none (input (constVec (tuple 2 0) 0.0))))
    (print (row 1 m) (column 2 m) (transpose m) "\n"
           (matmul m (transpose m)) (matmul m (Vec_init 1 0 -1)) (matmul (Vec_init 1 -1) m) (matmul (row 0 m) (row 1 m))
           " " (matmul (map felt m) [[(felt -1)] [(felt 0)] [(felt 1)]]) "\n"
           (reshape (tuple 3 2) m) (reshape -1 m) (reshape (tuple -1 1 2) m) (reshape (tuple 2 -1) (range 4))
           (reshape (tuple) [[7]]) (reshape (tuple 2 3) (reshape (tuple 3 1 2) m)) "\n"
           (row 1 none) (size (transpose none)) " " (matmul none (transpose none)) (size (matmul (transpose none) none))
           " " (size (reshape (tuple -1 5) none)) " " (size (reshape (tuple 0 -1) none)) "\n")))
;@ prints [4, 5, 6][3, 6][[1, 4], [2, 5], [3, 6]]
;@ prints [[14, 32], [32, 77]][-2, -2][-3, -3, -3]32 [[2], [2]]
;@ prints [[1, 2], [3, 4], [5, 6]][1, 2, 3, 4, 5, 6][[[1, 2]], [[3, 4]], [[5, 6]]][[0, 1], [2, 3]]7[[1, 2, 3], [4, 5, 6]]
;@ prints []0,2 [[0, 0], [0, 0]]0,0 0,5 0,0
;@ native
