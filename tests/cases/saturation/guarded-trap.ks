; An operand that may trap is not made unconditional. One that cannot is.
(edef hidden 't 't :effect :means (lam (x : 't) x))
(edef choose Integer (Bool Integer Integer)
  :cost 0
  :means (lam ((c : Bool) (a : Integer) (b : Integer)) (if c a b)))
(equiv "choose" ((c : Bool) (a : Integer) (b : Integer)) (if c a b) (choose c a b))
(def risky Integer ((a : Integer) (b : Integer)) (if (ne b 0) (div a b) 0))
(def safe Integer ((a : Integer) (b : Integer)) (if (ne b 0) (add a b) 0))
(def main Integer () (print (risky (hidden 6) (hidden 0)) " " (safe (hidden 6) (hidden 1)) "\n"))
;@ prints 0 7
;@ rewrite saturate $file --export risky
;@ hides \(def risky[\s\S]*\(choose
;@ rewrite saturate $file --export safe
;@ shows \(def safe[\s\S]*\(choose
;@ rewrite why choose $file
;@ shows could add a trap
