; A stage whose state is made by several effects must still be lowered, and have them once, in order.
(def say Integer (n : Integer) (let (unused (print "<" n ">")) n))

(producer evens Integer (limit : Integer)
  (state (i (say 0)) (step (say 2)))
  (if (lt i limit) (yield i (add i step) step) (done)))

(transformer delayed Integer () (x : Integer)
  (state (held (say 7)) (extra (say 1)))
  (yield held (add x extra) extra)
  (last held))

(consumer total Integer () (x : Integer)
  (state (acc (say 10)) (bonus (say 100)))
  (skip (add acc x) bonus)
  (add acc bonus))

(def main Integer ()
  (print (evens 5) " " (delayed (range 3)) " " (total (range 4)) " " (total (delayed (evens 5))) "\n"))
;@ prints <0><2><7><1><10><100><0><2><7><1><10><100>[0, 2, 4] [7, 1, 2, 3] 116 126
