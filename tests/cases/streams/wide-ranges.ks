; Ranges with more elements than an Integer can count are cut, counted and indexed exactly.
(edef hide 't 't :effect :means (lam (x : 't) x))
(def count Integer ((lo : Integer) (hi : Integer)) (size (range lo hi)))
(def main Integer ()
  (let ((lo (hide -9223372036854775808)) (hi (hide 9223372036854775807)))
    (print (size (drop 1 (drop hi (range lo hi)))) " " (size (drop hi (map neg (drop hi (range lo hi))))) "\n"
           (index hi (range lo hi)) " " (first (drop hi (drop hi (range lo hi)))) " " (size (take hi (range lo hi)))
           "\n"
           (size (range lo hi 3)) " " (size (range hi lo lo)) " " (index 2 (range lo hi hi)) "\n"
           (take 2 (drop hi (range hi lo -2))) " " (size (take hi (range lo hi 4))) "\n"
           (take 2 (reverse (range lo hi))) " " (first (reverse (range lo hi 10))) " " (first (reverse (range hi))) "\n"
           (first (drop hi (drop 5 (zip (range lo hi) (range hi lo -1))))) " " (size (zip (range lo hi 2) (range hi)))
           "\n"
           (is_empty (drop hi (range hi lo))) (is_empty (drop hi (range 5 hi))) (is_empty (drop lo (range lo hi)))
           "\n")))
;@ optimised-only
;@ native
;@ prints 9223372036854775807 1
;@ prints -1 9223372036854775806 9223372036854775807
;@ prints 6148914691236517205 2 9223372036854775806
;@ prints [-9223372036854775807] 4611686018427387904
;@ prints [9223372036854775806, 9223372036854775805] 9223372036854775802 9223372036854775806
;@ prints 4,-5 9223372036854775807
;@ prints 110
;@ rewrite run $file --entry count --arg -1 --arg 9223372036854775807
;@ exits 3
;@ shows the size of this range is not an Integer
