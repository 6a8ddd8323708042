; zip, append and flat_map inside each other, over more elements than could be made.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def evens (Vec Integer) (n : Integer) (filter (lam (x : Integer) (eq (mod x 2) 0)) (range n)))
(def around (Vec Integer) (x : Integer) (if (gt x 2) (Vec_init x (neg x)) (range x)))
(transformer pairs (Tuple 't 't) () (x : 't)
  (state (held ($dummy 't)) (full false))
  (if full (yield (tuple held x) held false) (skip x true))
  (if full (last (tuple held held)) (done)))
(def main Integer ()
  (let (huge (hide 1000000000000000))
    (print (take 4 (zip (flat_map around (evens huge)) (append (range 2) (evens huge)))) "\n"
           (take 3
                 (flat_map (lam (x : Integer) (let (y (mul x x)) (zip (range y) (drop y (evens huge))))) (range huge)))
           "\n"
           (~> (append (take 1 (evens huge)) (take 0 (evens huge)) (take 2 (flat_map range (range huge)))) pairs) "\n"
           (size (zip (range 5) (pairs (flat_map (lam (x : Integer) (flat_map around (range x))) (range huge)))))
           "\n")))
;@ optimised-only
;@ native
;@ prints [0,0, 1,1, 4,0, -4,2]
;@ prints [0,2, 0,8, 1,10]
;@ prints [0,0, 0,0]
;@ prints 5
