(def step (Vec Felt) ((s : Felt) (a : Felt) (b : Felt))
  (select s (enf b (pow a 2)) (when a (enf b (felt 1)))))
