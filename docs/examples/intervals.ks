; An interval analysis, which removes a `min` that cannot matter. See ../facts.md.
(alias Interval (Tuple Integer Integer))

(fact bounds Interval Integer
  :merge (lam ((a : Interval) (b : Interval))
    (let (((a_lo a_hi) a) ((b_lo b_hi) b)) (tuple (max a_lo b_lo) (min a_hi b_hi))))
  :holds (lam ((x : Integer) (b : Interval)) (let ((lo hi) b) (and (lte lo x) (lte x hi)))))

(infer "bounds.literal" (n : Integer) (bounds n) (tuple n n) :when ($const n))
(infer "bounds.mask" ((x : Integer) (m : Integer))
  (bounds (bit_and x m))
  (tuple 0 m)
  :when (and ($const m) (gte m 0)))

; Small enough that a sum cannot wrap round.
(def modest Bool (b : Interval) (let ((lo hi) b) (and (gt lo -1000000000) (lt hi 1000000000))))

(infer "bounds.add" ((a : Integer) (b : Integer))
  (bounds (add a b))
  (let (((a_lo a_hi) (bounds a)) ((b_lo b_hi) (bounds b)))
    (tuple (add a_lo b_lo) (add a_hi b_hi)))
  :when (and (modest (bounds a)) (modest (bounds b))))
(infer "bounds.half" (a : Integer)
  (bounds (shr a 1))
  (let ((lo hi) (bounds a)) (tuple (shr lo 1) (shr hi 1))))

(rule "min.needless" ((a : Integer) (b : Integer))
  (min a b)
  a
  :when (lte (get$2$2 (bounds a)) (get$1$2 (bounds b))))

(test "a mask is small" (x : Integer) (min (bit_and x 15) 255) (bit_and x 15))
(test "a variable may be large" (x : Integer) (min x 255) unchanged)

; The mean of two bytes is a byte, but their sum is not.
(def mean Integer ((p : Integer) (q : Integer))
  (min (shr (add (bit_and p 255) (bit_and q 255)) 1) 255))
(def total Integer ((p : Integer) (q : Integer)) (min (add (bit_and p 255) (bit_and q 255)) 255))
