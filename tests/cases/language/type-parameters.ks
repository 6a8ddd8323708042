; A declared type may have parameters, which are types or ranks.
(type Cpu)
(type Gpu)
(type (Buffer 'device 'element))
(type (Other 'device 'element))
(type (Grid 'rank))
(alias Host (Buffer Cpu Float))
(edef place String (Buffer Cpu 'e) :means (lam (b : Buffer Cpu 'e) "cpu"))
(edef place String (Buffer Gpu 'e) :means (lam (b : Buffer Gpu 'e) "gpu"))
(edef place String (Other 'd 'e) :means (lam (b : Other 'd 'e) "other"))
(def move (Buffer 'to 'e) ((to : 'to) (b : Buffer 'from 'e)) ($dummy (Buffer 'to 'e)))
(def zero 'e (b : Buffer 'd 'e) ($dummy 'e))
(def grid (Grid 'n) (t : Tensor 'n Float) ($dummy (Grid 'n)))
(def rank Integer (g : Grid 1) 1)
(def rank Integer (g : Grid 2) 2)
(def callbacks (Vec (Other (Lam Float Float) (Vec String))) (b : Other (Lam Float Float) (Vec String))
  (Vec_init b))
(def flat (Tangent (Buffer 'd 'e)) (b : Buffer 'd 'e) (tuple))
(def upload (Buffer Gpu Float) (b : Host) (move ($dummy Gpu) b))
(def main Integer ()
  (let (b ($dummy Host))
    (print (place b) " " (place (upload b)) " " (place ($dummy (Other Cpu Float))) " " (zero b) " "
           (rank (grid (constVec (tuple 1 1) 0.0))) " "
           (size (callbacks ($dummy (Other (Lam Float Float) (Vec String))))) (flat b) "\n")))
;@ prints cpu gpu other 0 2 1
;@ native
;@ rewrite run $file --native -O0
;@ shows cpu gpu other 0 2 1
;@ rewrite opt $file -O0 --export upload
;@ shows \(type \(Buffer 'device 'element\)\)
;@ shows \(def upload \(Buffer Gpu Float\) \(b : \(Buffer Cpu Float\)\)
;@ hides Other|Grid
;@ rewrite run $file --entry upload --arg '($dummy Host)'
;@ shows ^\(\$dummy \(Buffer Gpu Float\)\)
;@ rewrite emit $file --export upload
;@ shows Buffer<Gpu, double> upload\(.*Buffer<Cpu, double>
