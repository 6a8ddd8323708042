(type Cpu)
(type Gpu)
(type (Buffer 'd))
(type (Pair 'a 'a))
(type (Row Float))
(type (Vec 't))
(type ())
(edef both (Buffer 'd) ((Buffer 'd) (Buffer 'd)))
(edef first 'd (Buffer 'd))
(edef spread (Tensor 'n Float) (Buffer 'n))
(def bare Integer (b : Buffer) 0)
(def many Integer (b : Buffer Cpu Gpu) 0)
(def mixed (Buffer Cpu) ((a : Buffer Cpu) (b : Buffer Gpu)) (both a b))
(def moved (Buffer Gpu) (a : Buffer Cpu) a)
(def ranked Integer (b : Buffer 2) (let (x (first b)) 0))
(def typed Integer (b : Buffer Cpu) (let (x (spread b)) 0))
;@ rewrite check $file
;@ exits 1
;@ shows :4:16: error: there are two parameters named `'a`
;@ shows :5:12: error: a parameter of a type is a type variable
;@ shows :6:8: error: `Vec` is a built-in type
;@ shows :7:1: error: expected \(type NAME\), \(type \(NAME 'a \.\.\.\)\)
;@ shows :11:24: error: `Buffer` takes 1 operand, not 0
;@ shows :12:24: error: `Buffer` takes 1 operand, not 2
;@ shows :13:\d+: error: no `both` takes \(Tuple \(Buffer Cpu\) \(Buffer Gpu\)\)
;@ shows :14:\d+: error: .*must be \(Buffer Gpu\), not \(Buffer Cpu\)
;@ shows :15:44: error: the result of `first` needs a type for 'd, but this call gives it 2
;@ shows :16:45: error: the result of `spread` needs a rank for 'n, but this call gives it Cpu
