; Recursion runs deep, and past the limit it is an error.
(edef opaque 't 't :effect :means (lam (x : 't) x))
(def depth Integer (n : Integer) (if (eq n 0) 0 (add 1 (depth (sub n 1)))))
(def main Integer () (print (depth (opaque 50000)) "\n"))
;@ prints 50000
;@ rewrite run $file --max-call-depth 1000
;@ exits 1
;@ shows deep-recursion\.ks:3:\d+: error: .*--max-call-depth
