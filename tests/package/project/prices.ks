(edef discount Integer () :means (lam () 0))
(def total Integer (prices : Vec Integer) (sub (sum prices) (discount)))
