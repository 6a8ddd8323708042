(edef reading Float Integer)
(def show Integer () (print (reading 1) "\n"))
;@ rewrite run $file --entry show --native
;@ exits 1
;@ shows undefined-edef.ks:2:29: error: cannot run a call of `reading`
