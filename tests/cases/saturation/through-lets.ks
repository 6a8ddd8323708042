; Patterns see through lets, and work that the result shares gets a let of its own.
(edef hidden 't 't :effect :means (lam (x : 't) x))
(edef dear Integer Integer :cost 50 :means (lam (x : Integer) (add x 7)))
(edef undo Integer Integer :cost 50 :means (lam (x : Integer) (sub x 7)))
(equiv "undo.dear" (x : Integer) (undo (dear x)) x)
(def f Integer (n : Integer) (let (a (dear (mul n n))) (let (b (undo a)) (add (mul b b) (dear b)))))
(def main Integer () (print (f (hidden 3)) "\n"))
;@ prints 97
;@ rewrite saturate $file --export f
;@ hides \(def f[\s\S]*\(undo
;@ hides \(def f[\s\S]*\(dear[\s\S]*\(dear
;@ hides \(mul n n\)[\s\S]*\(mul n n\)
