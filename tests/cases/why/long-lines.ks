; A long term is laid out over several lines, and so are a long guard and a long type.
(alias Wide (Tuple Integer Integer Integer Integer Integer Integer Integer Integer Integer Integer Integer Float))
(rule "double" (x : Float) (mul x 2.0) (add x x))
(rule "bounded" (a_long_name_for_a_number : Integer)
  (abs a_long_name_for_a_number)
  a_long_name_for_a_number
  :when (gte (add a_long_name_for_a_number (sub a_long_name_for_a_number a_long_name_for_a_number)) 0))
(def price Float ((quantities : Vec Float) (rate : Float) (records : Vec Wide))
  (mul (sum (map (lam (record : Wide) (get$12$12 record)) records))
       (fold (lam ((running : Float) (item : Float)) (add running (mul (mul item rate) 2.0))) 0.0 quantities)))
(def size_of Integer (n : Integer) (abs n))
;@ rewrite why double $file
;@ shows near miss in phase own-rules:\n    \(mul \(sum [^]*\n         \(fold\s
;@ hides [^\n]{101}
;@ rewrite why bounded $file
;@ shows the guard
;@ hides [^\n]{101}
;@ rewrite why lower.consumer $file
;@ shows fired in phase lower
;@ hides [^\n]{101}
