; Where the program sees its elements, to tell a view from a copy.
(edef address Integer (Tensor 'n Float) :cpp "Int($1.data())")
(def place Integer (m : Tensor 2 Float) (address m))
(def made (Tuple Integer (Vec Float)) (n : Integer)
  (let (v (build n (lam (i : Integer) (to_float i)))) (tuple (address v) v)))

(def matrix (Tensor 2 Float) (m : Tensor 2 Float) m)
(def scalar (Tensor 0 Float) (t : Tensor 0 Float) t)
(def integers (Vec Integer) (v : Vec Integer) v)
(def flags (Vec Bool) (v : Vec Bool) (map (lam (b : Bool) (not b)) v))
(def felts (Vec Felt) (v : Vec Felt) (map (lam (x : Felt) (neg x)) v))
(def rows (Vec (Vec Float)) (m : Vec (Vec Float)) m)
(def cleared (Vec Float) ((v : Vec Float) (i : Integer)) (set i 0.0 v))
(def twice (Tuple (Vec Float) (Vec Float)) (n : Integer) (let (v (constVec n 1.0)) (tuple v v)))
(def constant (Vec Float) () (Vec_init 1.0 2.0 3.0))
(def mixed (Tuple (Optional String) Bool Felt (Tuple)) (t : Tuple (Optional String) Bool Felt (Tuple)) t)
(def applied (Vec Float) ((f : Lam (Tuple (Vec Float) Integer) (Vec Float)) (v : Vec Float)) (f v 2))

(def kind String (x : Float) "Float")
(def kind String (x : Integer) "Integer")
(def kind String (x : Vec Float) "Vec Float")

(type Box)
(edef pack Box Integer :cpp "$1")
(edef unpack Integer Box :cpp "$1.as<Int>()")
(def boxed Box (n : Integer) (pack n))
(def unboxed Integer (box : Box) (unpack box))

(def rosenbrock Float (x : Vec Float)
  (sumbuild (sub (size x) 1) (lam (i : Integer)
    (let (a (index i x))
      (add (mul 100.0 (pow (sub (index (add i 1) x) (mul a a)) 2)) (pow (sub 1.0 a) 2))))))
(gdef rev [rosenbrock (Vec Float)])

(def depth Integer (n : Integer) (if (eq n 0) 0 (add 1 (depth (sub n 1)))))
(def say Integer (text : String) (print text "\n"))

; Waits for a byte from one descriptor, once it has sent one to another.
(edef exchange Integer (Integer Integer) :effect :include "<unistd.h>"
  :cpp "[&] { char byte = 0; return ::write(int($1), &byte, 1) + ::read(int($2), &byte, 1); }()")
(def handshake Integer ((out : Integer) (in : Integer)) (exchange out in))

(def dot-product Integer ((lambda : Integer) (my-x : Integer)) (mul lambda my-x))
(def a-b Integer () 1)
(def a_b Integer () 2)
(def lambda Integer () 3)
(def lambda_ Integer () 4)
(def Trap Integer () 5)
(def größe Integer () 6)
(def __name__ Integer () 7)
(def Py_None Integer (PyTuple_Check : Integer) PyTuple_Check)
(def new Integer () 9)
(def python Integer () 10)
(def odd\name??/ Integer () 11)
