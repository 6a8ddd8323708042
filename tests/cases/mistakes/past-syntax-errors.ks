(def number Float (x : Float) (add x 1.2.3))
(def early Float (x : Float) (add x 1.0)) 2.0)
(def unclosed Float (x : Float) (add x 1.0)
(def caller Float (x : Float) (add (number (unclosed x)) true))
(def text String () "abc)
(def later Integer () (print (text) (neg "\n")))
(def header Float (x : Flaot) x)
(def curly Integer () (print “two words”))
(def square Float (x : Float) (mul x x])
(def last Bool () (header (square 1)))
;@ rewrite check $file 2>&1 | grep -o '^[^ ]*[0-9]: error' | cut -d: -f2,3 | xargs
;@ shows ^1:38 2:46 3:1 4:31 5:21 6:37 7:24 8:30 8:40 9:39 10:27\n
