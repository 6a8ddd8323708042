(def grow Integer (x : 't) (add (grow (tuple x 1)) (grow (tuple x 1.0))))
(def main Integer () (grow 1))
;@ rewrite check $file
;@ exits 1
;@ shows :1:\d+: error: `grow` is instantiated more than 200 levels deep; --max-instantiation-depth
