; What cannot be flattened is an error where it stands.
(def endless (Vec Felt) (x : Felt)
  (Vec_init (loop again ((i 0) (y x)) (if (lt i 0) y (again (add i 1) (mul y y))))))
(def doubled Felt (n : Integer) (if (eq n 0) (felt 1) (mul (felt 2) (doubled (sub n 1)))))
(def recursive (Vec Felt) () (Vec_init (doubled 3)))
(def open (Vec Felt) ((x : Felt) (n : Integer)) (Vec_init (pow x n)))
(def huge (Vec Felt) () (build 100000000000 felt))
(def beyond (Vec Felt) (x : Felt) (Vec_init (index 1 (Vec_init x))))
;@ rewrite opt $file --pipeline constraints --export endless --max-steps 5000
;@ exits 1
;@ shows not-flat\.ks:3:13: error: .*--max-steps
;@ rewrite opt $file --pipeline constraints --export recursive --export open --export beyond
;@ exits 1
;@ shows not-flat\.ks:5:40: error: `doubled`
;@ shows not-flat\.ks:6:59: error
;@ shows not-flat\.ks:8:45: error: index 1 is out of range
;@ rewrite opt $file --pipeline constraints --export huge
;@ exits 1
;@ shows not-flat\.ks:7:25: error: .* 100000000000 terms .*--max-steps
