; The best order of a chain of matrix products, from their shapes. See ../facts.md.
(type Matrix)
(edef load Matrix (String Integer Integer))
(edef matmul Matrix (Matrix Matrix))

(fact height Integer Matrix)
(fact width Integer Matrix)
(infer "height.load" ((name : String) (h : Integer) (w : Integer)) (height (load name h w)) h)
(infer "width.load" ((name : String) (h : Integer) (w : Integer)) (width (load name h w)) w)
(infer "height.matmul" ((a : Matrix) (b : Matrix)) (height (matmul a b)) (height a))
(infer "width.matmul" ((a : Matrix) (b : Matrix)) (width (matmul a b)) (width b))

(cost "matmul.products" ((a : Matrix) (b : Matrix))
  (matmul a b)
  (mul (mul (height a) (width a)) (width b)))

(equiv "matmul.associate" ((a : Matrix) (b : Matrix) (c : Matrix))
  (matmul (matmul a b) c)
  (matmul a (matmul b c)))

; As written it takes 1,030,000 products, and in the best order 10,400.
(def project Matrix ()
  (matmul (matmul (matmul (load "u" 100 2) (load "v" 2 100)) (load "m" 100 100)) (load "x" 100 1)))
