; Terms have the names of the source, after the parameters have become one tuple and in an e-graph.
(def table (Vec Integer) ((count : Integer) (width : Integer) (height : Integer))
  (build count (lam (row : Integer)
    (sumbuild count (lam (column : Integer) (add (mul row width) (mul column height)))))))
(def areas (Vec Integer) ((count : Integer) (width : Integer) (height : Integer))
  (build count (lam (storey : Integer) (add (mul storey width) (mul storey height)))))
(def stepped Integer ((limit : Integer) (step : Integer))
  (add step
       (loop again ((reached 0))
         (if (lt reached limit) (again (add reached step)) reached))))
(def paired Integer ((points : Vec (Tuple Integer Integer)) (extra : Integer))
  (add extra (sum (map (lam (point : Tuple Integer Integer) (div (get$1$2 point) (get$2$2 point))) points))))
;@ rewrite why mul.one $file
;@ shows near miss in phase simplify: \(mul row width\)\n  an operand differs: the rule wants 1, and found width
;@ hides ,width
;@ rewrite why factor.add $file
;@ shows near miss in phase algebra: \(add \(mul row width\) \(mul column height\)\)
;@ shows  - \(add \(mul storey width\) \(mul storey height\)\)\n  \+ \(mul storey \(add width height\)\)
;@ shows \(loop again \(\(reached 0\)\)
;@ shows \(div \(get\$1\$2 point\) \(get\$2\$2 point\)\)
;@ hides \b(x|go)\d
;@ rewrite why add.commute $file
;@ hides \b(x|go)\d
;@ hides [^\n]{101}
