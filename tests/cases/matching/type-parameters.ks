; One rule serves every parameter of a type, in both strategies, and the search tries the ones in use.
(type Cpu)
(type Gpu)
(type (Buffer 'd))
(type (Stream 'd))
(edef gpu Gpu ())
(edef to_device (Buffer 'e) ('e (Buffer 'd)) :cost 50)
(edef to_device (Stream 'e) ('e (Stream 'd)))
(edef relu (Buffer 'd) (Buffer 'd))
(rule "same" ((e : 'd) (x : Buffer 'd)) (to_device e x) x)
(equiv "twice" ((a : 'a) (b : 'b) (x : Buffer 'd)) (to_device a (to_device b x)) (to_device a x))
(test "already there" (x : Buffer Gpu) (to_device (gpu) x) x)
(test "another type" (x : Stream Gpu) (to_device (gpu) x) unchanged)
(test "another device" (x : Buffer Cpu) (to_device (gpu) (relu x)) unchanged)
(test "no detour" ((c : Cpu) (x : Buffer Float))
  (to_device (gpu) (to_device c x))
  (to_device (gpu) x))

(edef lanes Integer (Buffer Cpu) :means (lam (b : Buffer Cpu) 1))
(edef lanes Integer (Buffer Gpu) :means (lam (b : Buffer Gpu) 32))
(rule "one lane" (x : Buffer 'd) (lanes x) 1)
;@ rewrite test $file
;@ exits 1
;@ shows rule "one lane" failed: it changes the result\n  x = \(\$dummy \(Buffer Gpu\)\)
;@ shows 6 passed, 1 failed
