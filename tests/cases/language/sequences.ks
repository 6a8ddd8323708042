; A polymorphic def may take tuples of any length apart.
(def widths Integer (x : Integer) 1)
(def widths Integer (t : Tuple 'ts ...) (let ((x ...) t) (total 0 (widths x) ...)))
(def total Integer (x : Integer) x)
(def total Integer ((x : Integer) (y : Integer) (more : 'ts) ...) (total (add x y) more ...))
(def main Integer () (print (widths (tuple 1 (tuple 2 3) (tuple) (tuple 4))) "\n"))
;@ native
;@ prints 4
