(def tenth Float () (div 1.0 10.0))
(def main Integer () (print (eq (tenth) 0.1) "\n"))
;@ options --float 32
;@ prints 1
;@ rewrite opt $file --float 32 --export tenth
;@ shows \s0\.1\)
