; A literal's elements are evaluated row by row, and a result is written so that it reads back.
(def say Integer (n : Integer) (let (shown (print n)) n))
(def main Integer ()
  (let ((x 2.5) (m [[(say 1) (say 2)] [(say 3) 4]]))
    (print " " m [[x (neg x)]] (size [[[1 2]] [[3 4]]]) "\n")))
;@ prints 123 [[1, 2], [3, 4]][[2.5, -2.5]]2,1,2
;@ native

(alias Assorted
       (Tuple (Tensor 2 Float) (Tensor 3 Bool) (Tensor 2 (Vec Integer)) (Tensor 2 Float) (Tensor 2 (Tensor 2 Integer))))
(def same Assorted (x : Assorted) x)
;@ rewrite run $file --entry same --arg '(tuple [[0.1 $nan] [-0.0 1e+30]] [[[true false]]] [[(Vec_init 1)] [($dummy (Vec Integer))]] (constVec (tuple 2 0) 0.0) ($reshape (tuple 1 2) (Vec_init [[1]] [[2] [3]])))'
;@ shows ^\(tuple \[\[0\.1 \$nan\] \[-0\.0 1e\+30\]\] \[\[\[true false\]\]\] \[\[\(Vec_init 1\)\] \[\(\$dummy \(Vec Integer\)\)\]\] \(constVec \(tuple 2 0\) \(\$dummy Float\)\) \(\$reshape \(tuple 1 2\) \(Vec_init \[\[1\]\] \[\[2\] \[3\]\]\)\)\)\n
;@ rewrite opt $file --until one-arg --export main
;@ shows \[\[x \(neg x\)\]\]
