; Vectors whose functions hold asserts fuse, and the elements that are never read are not made.
(def check Integer (n : Integer) (assert (lt n 5) n))
(edef hide 't 't :effect :means (lam (x : 't) x))
(def stages Integer (n : Integer)
  (let ((v (map check (range n))) (w (filter (lam (x : Integer) (gt (check x) 0)) v)))
    (sum (take 2 w))))
(def zipped Integer (n : Integer)
  (let ((v (map check (range n))) (w (map check (range 1 n))))
    (get$2$2 (first (zip v w)))))
(def shared Integer (n : Integer) (let (v (map check (range n))) (add (size v) (index 2 v))))
(def in_a_branch Integer (n : Integer) (let (v (map check (range n))) (if (gt n 0) (first v) 0)))
(def unread Integer (n : Integer) (let (v (build n check)) 7))
(def main Integer ()
  (let (n (hide 1000000000000))
    (print (stages n) (zipped n) (shared n) (in_a_branch n) (unread n) "\n")))
;@ optimised-only
;@ prints 31100000000000207
;@ native
