; A program may take the names of forms, library functions and the types that only rules need.
(type Label)
(alias Index (Tuple Integer Integer))
(def loop Integer (at : Index) (sub at))
(def sum Integer (v : Vec Integer) 100)
(def main Integer ()
  (let ((size 2) (done 1) (state (Vec_init size done)))
    (print (loop size done) " " (size state) " " (sum state) " " ([lib sum] state) " "
           ([lib loop] go ((i 0)) (if (lt i 3) (go (add i 1)) i)) "\n")))
;@ native
;@ prints 1 2 100 3 3
