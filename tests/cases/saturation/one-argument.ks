; A rule written with one tuple matches a call with several operands, and the reverse.
(edef apart Integer (Integer Integer) :cost 9)
(edef whole Integer (Integer Integer) :cost 9)
(edef other Integer (Integer Integer))
(equiv "apart" ((a : Integer) (b : Integer)) (apart a b) (neg a))
(equiv "whole" (t : Tuple Integer Integer) (whole t) (other t))
(def f Integer (t : Tuple Integer Integer) (apart t))
(def g Integer ((a : Integer) (b : Integer)) (whole a b))
;@ rewrite saturate $file
;@ hides \((apart|whole)\s
