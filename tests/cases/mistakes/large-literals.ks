(def a Integer () 9223372036854775808)
(def b Felt () (felt 18446744069414584321))
(def c Float () (to_float 0xFFFFFFFFFFFFFFFF))
;@ rewrite check $file
;@ exits 1
;@ shows :1:19: error: the literal 9223372036854775808 is out of range for a 64-bit Integer
;@ shows :2:22: error: the literal 18446744069414584321 is out of range for a Felt, which goes up to 18446744069414584320
;@ shows :3:27: error: the literal 18446744073709551615 is out of range for a 64-bit Integer
