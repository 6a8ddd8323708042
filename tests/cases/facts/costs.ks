; The first cost that applies wins, ahead of `:cost` and behind a pipeline's table. Integers add exactly.
(type Table)
(edef source Table Integer)
(edef scanned Table Table :cost 50)
(edef indexed Table Table :cost 1)
(edef slow Table Table)
(edef slower Table Table)
(fact rows Integer Table)
(infer "rows.source" (n : Integer) (rows (source n)) n)
(cost "scan.small" (t : Table) (scanned t) 0.5 :when (lt (rows t) 10))
(cost "scan" (t : Table) (scanned t) (rows t))
(cost "index" (t : Table) (indexed t) (sub (rows t) 5))
(cost "slow" (t : Table) (slow t) 9223372036854775806)
(cost "slower" (t : Table) (slower t) 9223372036854775807)
(equiv "access" (t : Table) (indexed t) (scanned t))
(equiv "pace" (t : Table) (slower t) (slow t))
(def small Table () (indexed (source 8)))
(def large Table () (scanned (source 1000)))
(def unknown Table (t : Table) (scanned t))
(def huge Table (t : Table) (slow (slow (slower (slow t)))))
(def negative Table () (scanned (source 2)))

(cost "wide.literal" () 4096 3)
(rule "shifted" () 4096 (shl 1 12) :saturate)
(def literal Integer (x : Integer) (add x 4096))
;@ rewrite saturate $file --export small --export large --export unknown --export huge --export literal
;@ shows \(scanned \(source 8\)\)
;@ shows \(indexed \(source 1000\)\)
;@ shows \(indexed t\)
;@ shows \(slow \(slow \(slow \(slow t\)\)\)\)
;@ shows \(add x \(shl 1 12\)\)
;@ rewrite opt $file --export large
;@ shows \(indexed \(source 1000\)\)
;@ rewrite opt $file --export large --pipeline costs/listed.toml
;@ shows \(scanned \(source 1000\)\)
;@ rewrite saturate $file --export negative
;@ exits 1
;@ shows :12:39: error: the cost "index" comes to -3, but a cost is a number that is not negative
