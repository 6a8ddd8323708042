(alias Point (Tuple Float Float))
(typeset Scalar Integer Float)
(edef input 't 't :effect :means (lam (x : 't) x))

(edef twice Integer (n : Integer)
  :cpp "2 * $1"
  :include "<cstdint>"
  :cost 2
  :means (lam (n : Integer) (mul 2 n)))

(producer countdown Integer (from : Integer)
  (state (i from))
  (if (gt i 0) (yield i (sub i 1)) (done)))

(transformer every 't (k : Integer) (x : 't)
  (state (wait 0))
  (if (eq wait 0) (yield x (sub k 1)) (skip (sub wait 1))))

(consumer position Integer (p : Lam 't Bool)
  (x : 't)
  (state (i 0))
  (if (p x) (done i) (skip (add i 1)))
  -1)

(def cube Float (x : Float)
  (mul x (mul x x)))

(def [rev cube] Float (x,dy : (Tuple Float Float))
  (mul (get$2$2 x,dy) (mul 3.0 (mul (get$1$2 x,dy) (get$1$2 x,dy)))))

(def grad Float (x : Float)
  (mul 3.0 (mul x x)))

(def prod Integer (v : (Vec Integer))
  (let (t (let (i 0) (tuple i)))
    (loop next ((i t) (acc t))
      ($join (stop () (let ((acc_1) acc) acc_1))
        ($join (skip (i_1 : (Tuple Integer)) (next i_1 acc))
          ($join (yield
                   ((x : Integer) (is_last : Bool) (i_2 : (Tuple Integer)))
                   ($join (consumed
                            (acc_2 : (Tuple Integer))
                            (if is_last (let ((acc_3) acc_2) acc_3) (next i_2 acc_2)))
                     (let (((acc_4) acc) (t_2 (let (t_1 (add (mul acc_4 10) x)) (tuple t_1))))
                       (consumed t_2))))
            (let ((i_3) i)
              (if (lt i_3 (size v))
                (let (t_3 (index i_3 v))
                  (yield t_3 false (tuple (add i_3 1))))
                (stop)))))))))

(def slice Integer (fact,goal,cost : (Tuple Integer Integer Integer))
  (sub (get$1$3 fact,goal,cost) (mul (get$2$3 fact,goal,cost) (get$3$3 fact,goal,cost))))

(def sign String (n : Integer)
  (if (lt n 0) "-" (if (eq n 0) "0" "+\t\"")))

(def main Integer (unit : (Tuple))
  (let ((n (input 10))
        (v (build
             (let (a (let (hi (div n 2))
                       (if (lte hi 1) 0 (if (lt (sub hi 1) 0) 9223372036854775807 (sub hi 1)))))
               (if (gt a 0) a 0))
             (lam (i : Integer) (add 1 i))))
        (t (let (i 0) (tuple i))))
    (print 5.0 " " 12.0 " "
      (loop next ((i t) (acc t))
        ($join (stop () (let ((acc_1) acc) acc_1))
          ($join (skip (i_1 : (Tuple Integer)) (next i_1 acc))
            ($join (yield
                     ((x : Integer) (is_last : Bool) (i_2 : (Tuple Integer)))
                     ($join (consumed
                              (acc_2 : (Tuple Integer))
                              (if is_last (let ((acc_3) acc_2) acc_3) (next i_2 acc_2)))
                       (let (((acc_4) acc) (t_2 (let (t_1 (add (mul acc_4 10) x)) (tuple t_1))))
                         (consumed t_2))))
              (let ((i_3) i)
                (if (lt i_3 (size v))
                  (let (t_3 (index i_3 v))
                    (yield t_3 false (tuple (add i_3 1))))
                  (stop)))))))
      " "
      (sub n 6)
      " " n " "
      (if (lt n 0) "-" (if (eq n 0) "0" "+\t\""))
      "\n"
      (loop next ((i (let (i n) (tuple i))) (acc (tuple t t)))
        ($join (stop () (let (((i_4) (get$2$2 acc))) -1))
          ($join (skip (i_5 : (Tuple Integer)) (next i_5 acc))
            ($join (yield
                     ((x : Integer) (is_last : Bool) (i_6 : (Tuple Integer)))
                     ($join (consumed
                              (acc_5 : (Tuple (Tuple Integer) (Tuple Integer)))
                              (if is_last (let (((i_7) (get$2$2 acc_5))) -1) (next i_6 acc_5)))
                       (let ((t_4 c) acc)
                         ($join (stop_1 () (let ((i_8) c) -1))
                           ($join (skip_1 (t_5 : (Tuple Integer)) (consumed (tuple t_5 c)))
                             ($join (yield_1
                                      ((y : Integer) (is_last_1 : Bool) (t_6 : (Tuple Integer)))
                                      ($join (consumed_1
                                               (c_1 : (Tuple Integer))
                                               (if is_last_1
                                                (let ((i_9) c_1)
                                                -1)
                                                (consumed (tuple t_6 c_1))))
                                        (let (((i_10) c) (t_7 (lt y 5)))
                                          (if t_7 i_10 (consumed_1 (tuple (add i_10 1)))))))
                               (let ((wait) t_4)
                                 (if (eq wait 0)
                                   (yield_1 x false (tuple (sub 3 1)))
                                   (skip_1 (tuple (sub wait 1)))))))))))
              (let ((i_11) i)
                (if (gt i_11 0) (yield i_11 false (tuple (sub i_11 1))) (stop)))))))
      " "
      (loop next ((i t)
                  (acc (tuple (tuple) (tuple (tuple) (let (total ($dummy Integer)) (tuple total))))))
        ($join (stop () (let (((total) (get$2$2 (get$2$2 acc)))) total))
          ($join (skip (i_12 : (Tuple Integer)) (next i_12 acc))
            ($join (yield
                     ((x : Integer) (is_last : Bool) (i_13 : (Tuple Integer)))
                     ($join (consumed
                              (acc_6 : (Tuple (Tuple) (Tuple (Tuple) (Tuple Integer))))
                              (if is_last
                                (let (((total) (get$2$2 (get$2$2 acc_6))))
                                  total)
                                (next i_13 acc_6)))
                       (let ((t_8 c) acc)
                         ($join (stop_2 () (let (((total) (get$2$2 c))) total))
                           ($join (skip_2 (t_9 : (Tuple)) (consumed (tuple t_9 c)))
                             ($join (yield_2
                                      ((y : Integer) (is_last_2 : Bool) (t_10 : (Tuple)))
                                      ($join (consumed_2
                                               (c_2 : (Tuple (Tuple) (Tuple Integer)))
                                               (if is_last_2
                                                (let (((total) (get$2$2 c_2)))
                                                total)
                                                (consumed (tuple t_10 c_2))))
                                        (let ((t_11 c_3) c)
                                          ($join (stop_3 () (let ((total) c_3) total))
                                            ($join (skip_3
                                                (t_12 : (Tuple))
                                                (consumed_2 (tuple t_12 c_3)))
                                              ($join (yield_3
                                                ((y_1 : Integer)
                                                (is_last_3 : Bool)
                                                (t_13 : (Tuple)))
                                                ($join (consumed_3
                                                (c_4 : (Tuple Integer))
                                                (if is_last_3
                                                (let ((total) c_4)
                                                total)
                                                (consumed_2 (tuple t_13 c_4))))
                                                (let ((total) c_3)
                                                (consumed_3 (tuple (add total y_1))))))
                                                (let (t_14 (twice y))
                                                (yield_3 t_14 false (tuple)))))))))
                               (let (t_15 (gt x 1))
                                 (if t_15 (yield_2 x false (tuple)) (skip_2 (tuple))))))))))
              (let ((i_14) i)
                (if (lt i_14 (size v))
                  (let (t_16 (index i_14 v))
                    (yield t_16 false (tuple (add i_14 1))))
                  (stop)))))))
      " "
      (build
        (let (a (if (lt (size v) (size v)) (size v) (size v)))
          (if (gt a 0) a 0))
        (lam (i : Integer) (tuple (index i v) (index (sub (sub (size v) 1) i) v))))
      "\n"
      (loop go ((i 0) (s 0)) (if (lt i n) (go (add i 1) (add s i)) s))
      " "
      (loop next ((i 0) (w v)) (if (lt i 2) (next (add i 1) (set i 0 w)) w))
      " "
      (build (tuple 2 2) (lam ((i : Integer) (j : Integer)) (add (twice i) j)))
      " " 2 "\n"
      (if (or (is_missing (some 1)) (is_missing (missing Integer)))
        (missing Integer)
        (let (t_17 (add
                     (or_else (some 1) ($dummy Integer))
                     (or_else (missing Integer) ($dummy Integer))))
          (some t_17)))
      " "
      (or_else
        (loop next ((i t) (acc (tuple)))
          ($join (stop () (missing Integer))
            ($join (skip (i_15 : (Tuple Integer)) (next i_15 acc))
              ($join (yield
                       ((x : Integer) (is_last : Bool) (i_16 : (Tuple Integer)))
                       ($join (consumed
                                (acc_7 : (Tuple))
                                (if is_last (missing Integer) (next i_16 acc_7)))
                         (let (t_18 (gt x 2))
                           (if t_18 (some x) (consumed (tuple))))))
                (let ((i_17) i)
                  (if (lt i_17 (size v))
                    (let (t_19 (index i_17 v))
                      (yield t_19 false (tuple (add i_17 1))))
                    (stop)))))))
        0)
      " "
      (felt -2)
      " "
      ($dummy (Tuple Float Bool))
      " "
      (assert (gt n 0) -$inf)
      "\n")))

(def norm Float (p : (Tuple Float Float))
  (sqrt (add (mul (get$1$2 p) (get$1$2 p)) (mul (get$2$2 p) (get$2$2 p)))))
