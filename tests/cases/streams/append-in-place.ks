; An append leaves its first operand as it was if that is used again.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def main Integer ()
  (let ((v (hide (append (hide (range 2)) (Vec_init 7))))
        (w (hide (append v v)))
        (rows (hide (Vec_init v))))
    (print v (append v (Vec_init 8)) (append v (Vec_init 9) v) w (append (hide (append w (range 0))) w) "\n"
           (append (index 0 rows) v) (append rows rows) rows (append (hide (range 0)) v) "\n")))
;@ native
;@ prints [0, 1, 7][0, 1, 7, 8][0, 1, 7, 9, 0, 1, 7][0, 1, 7, 0, 1, 7][0, 1, 7, 0, 1, 7, 0, 1, 7, 0, 1, 7]
;@ prints [0, 1, 7, 0, 1, 7][[0, 1, 7], [0, 1, 7]][[0, 1, 7]][0, 1, 7]
