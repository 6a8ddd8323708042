; The untyped lambda calculus. Its binder is the language's own `lam`, so no rule has to rename a variable.
(type Term)
(edef fun Term (Lam Term Term))
(edef app Term (Term Term))

; `(body x)` matches any term over x, and `(body a)` puts a in its place.
(rule "beta" ((body : Lam Term Term) (a : Term)) (app (fun (lam (x : Term) (body x))) a) (body a))
; A plain variable cannot depend on x, which is the side condition.
(rule "eta" (f : Term) (fun (lam (x : Term) (app f x))) f)

(equiv "I" () (I) (fun (lam (x : Term) x)))
(equiv "K" () (K) (fun (lam (x : Term) (fun (lam (y : Term) x)))))
(equiv "S" ()
  (S)
  (fun (lam (f : Term) (fun (lam (g : Term) (fun (lam (x : Term) (app (app f x) (app g x)))))))))
(edef I Term (Tuple))
(edef K Term (Tuple))
(edef S Term (Tuple))

(goal "K forgets" ((a : Term) (b : Term)) (app (app (K) a) b) a)
(goal "I after f" (f : Term) (fun (lam (v : Term) (app (I) (app f v)))) f)
(goal "S K K is I" () (app (app (S) (K)) (K)) (I))
