; Escapes and integers as Knossos reads them, and Felts up to the modulus.
(def main Integer ()
  (print
    "\65\x42\o103\SP\955\&1\
         \!" " " 0xff " " -0x10 " " (felt 18446744069414584320) " " (felt 0x8000000000000000) "\n"))
;@ prints ABC λ1! 255 -16 18446744069414584320 9223372036854775808
;@ native
