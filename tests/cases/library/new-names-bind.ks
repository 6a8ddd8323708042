; With an older library name, such as `sum`, these would unpack a call.
(def twice Integer (n : Integer) (let ((a n) (prod a)) (add a prod)))
(def main Integer () (let ((b 4) (slice b)) (print (twice slice) "\n")))
;@ prints 8
