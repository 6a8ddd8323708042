(def ragged (Tensor 2 Integer) () [[1 2] [3]])
(def mixed (Tensor 2 Integer) () [[1 2] [3 4.0]])
(def flat (Vec Integer) () [1 2])
(def empty (Tensor 2 Integer) () [[]])
(def deeper (Tensor 2 Integer) () [[1 2] [3 [4]]])
(def shallower (Tensor 2 Integer) () [[1 2] 3])
(def commas (Tensor 2 Integer) () [[1 2] , [3 4]])
;@ rewrite check $file
;@ exits 1
;@ shows :1:42: error: this row has the length 1, but the first has 2
;@ shows :2:44: error: like the first, this element must be Integer, not Float
;@ shows :3:28: error: a vector is written \(Vec_init 1 2\)
;@ shows :4:35: error: no element says what type this holds
;@ shows :5:45: error: expected an element, as in the first row
;@ shows :6:45: error: expected a row
;@ shows :7:42: error: a matrix is written without commas
;@ rewrite run ../language/matrix-literals.ks --entry same --arg '[[1, 2], [3, 4]]'
;@ exits 1
;@ shows `1,` is not a number.*only spaces separate values, not commas
