"""What the boxes say of the values, and of the vectors that are built."""


def test_the_inputs_of_a_zip_show_the_values_that_it_asked_for(tap):
    page = tap("""
(def main Integer ()
  (let (n (input 3))
    (print (sum (map (lam ((a : Integer) (b : Integer)) (mul a b))
                     (zip (range n) (filter (lam (y : Integer) (gt y 1)) (range 1000))))))))""")
    assert page.boxes("optimised", ".values") == [
        ("range", "0, 1, 2"),
        ("range", "0, 1, 2, 3, 4"),
        ("filter", "2, 3, 4"),
        ("$zipped", "(0, 2), (1, 3), (2, 4)"),
        ("map", "0, 3, 8"),
        ("sum", "11"),
    ]
    assert page.texts("#optimised h4") == ["operand 1 of $zipped", "operand 2 of $zipped"]
    assert page.texts(".built") == ["This run builds no vector."]


def test_so_do_those_of_an_append_and_a_flat_map(tap):
    page = tap("""
(def main Integer ()
  (let (n (input 4))
    (print (sum (take 5 (append (range n) (range 10 99)))) (sum (flat_map (lam (k : Integer) (range k)) (range n))))))""")
    assert page.boxes("optimised", ".count") == [
        ("range", "4 values"),
        ("range", "1 value"),
        ("$chained", "5 values"),
        ("take", "5 values"),
        ("sum", "1 value"),
        ("range", "4 values"),
        ("range", "6 values in 4 runs"),
        ("$nested", "6 values"),
        ("sum", "1 value"),
    ]
    assert ("range", "6 values in 4 vectors", "[], [0], [0, 1], ...") in page.boxes(
        "written", ".count", ".values"
    )


def test_a_vector_that_survives_is_listed_and_not_called_fused(tap):
    page = tap("""
(def main Integer ()
  (let (kept (filter (lam (x : Integer) (ne x 1)) (range (input 4))))
    (print kept (sum (range (index 2 kept))))))""")
    assert page.texts("#optimised .flow h3") == [
        "in main, as kept: one loop that builds a vector",
        "in main: fused, one element at a time",
    ]
    assert page.texts(".built") == ["Vectors still built: kept (from line 2)."]
    page.link("kept").click()
    assert page.texts(".box.lit :is(b, .values, em)") == ["collect", "[0, 2, 3]", "builds a vector"]


def test_an_update_in_a_loop_builds_no_further_vector(tap):
    page = tap("""
(def main Integer ()
  (print (loop go ((i 0) (v (constVec (input 2) 0))) (if (lt i 2) (go (add i 1) (set i 7 v)) v))))""")
    assert page.boxes("optimised", ".count", ".values", "em") == [
        ("build", "2 values", "[0, 0]", "builds a vector"),
        ("set", "2 updates", "[7, 0], [7, 7]", ""),
    ]


def test_boxes_use_the_words_of_the_listing_beside_them(tap):
    page = tap("""
(def big Bool (number : Integer) (gt number 1))
(def scaled (Vec Integer) ((x : Integer) (n : Integer)) (map (lam (k : Integer) (mul k x)) (range n)))
(def main Integer ()
  (print (sum (flat_map (lam (k : Integer) (scaled k k)) (filter big (range (input 4)))))))""")
    assert page.boxes("written", "code") == [
        ("range", "n"),
        ("map", "(mul k x)"),
        ("scaled", "k, k"),
        ("range", "(input 4)"),
        ("filter", "big"),
        ("flat_map", "(scaled k k)"),
        ("sum", ""),
    ]
    assert page.texts("#written .flow h3") == ["in scaled", "in main", "in main"]
    listing = page.one("#optimised .listing").text
    stages = [box for box in page.boxes("optimised", "code") if box[0] != "$nested"]
    assert len(stages) == 5
    assert all(code in listing for _, code in stages)


def test_each_label_has_its_own_values(tap):
    page = tap("""
(def show Integer ((label : String) (x : Integer)) (tap label x))
(def main Integer ()
  (print (show "a" 1) (show "b" 2) (show "a" 3)
         (if (input false) (tap "skipped" 0) 0)
         (~> (range (input 3)) (map (lam (x : Integer) (mul x 7))) (tap "sevens") (filter (lam (x : Integer) (gt x 0))) sum)))""")
    taps = [box[1:] for box in page.boxes("written", ".label, code", ".values, .none") if box[0] == "tap"]
    assert taps == [("a | b", "1, 3 | 2"), ('"skipped", 0', "never ran"), ("sevens", "[0, 7, 14]")]
    assert page.boxes("optimised", ".label") == [
        ("range", ""),
        ("map", "sevens"),
        ("filter", ""),
        ("sum", ""),
    ]


def test_values_do_not_run_together(tap):
    page = tap("""
(def main Integer ()
  (let ((a (tap "a" (tuple "x, y" 1.0 (tuple 1 true) (tuple 2) (tuple) (some 0.1) (missing Float))))
        (b (tap "b" (Vec_init "" "\\"\\n")))
        (c (tap "c" (build (tuple 2 (input 2)) (lam ((i : Integer) (j : Integer)) (sub i j)))))
        (d (tap "d" (range (input 1000)))))
    0))""")
    assert page.texts(".tap .values") == [
        '("x, y", 1.0, (1, true), (2,), (), some 0.1, missing)',
        '["", "\\"\\n"]',
        "[[0, -1], [1, 0]]",
        "[0, 1, 2, 3, 4, 5, ...]",
    ]
    assert page.texts(".tap .count") == ["1 value", "2 values", "2 × 2 values", "1000 values"]


def test_a_derivative_is_not_passed_off_as_its_function(tap):
    page = tap("""
(def loss Float (v : Vec Float) (sum (tap "squares" (map (lam (x : Float) (mul x x)) v))))
(def main Integer ()
  (let (w (build (input 3) (lam (i : Integer) (to_float i))))
    (print (tap "slope" (grad loss w))
           (grad (lam (u : Vec Float) (sum (build 3 (lam (j : Integer) (exp (index j u)))))) w))))""")
    assert page.boxes("written", ".values") == [("build", "[0.0, 1.0, 2.0]"), ("tap", "[0.0, 2.0, 4.0]")]
    assert "a derivative has no taps" in page.one("#written .note").text
    assert page.texts("[role=tab]")[:2] == ["as read", "derive"]
    assert "(grad " in page.texts("#phase0")[0]


def test_a_program_s_text_stays_text(tap):
    text = "</script><img src=x onerror=alert(1)>&amp;"
    page = tap(f"""
(rule "{text}" (x : Integer) (neg (neg x)) x)
(def <img> Integer (x : Integer) (neg (neg x)))
(def main Integer () (let (<i> (tap "{text}" (Vec_init "</pre><img>"))) (print <i> "{text}" (<img> (input 1)))))""")
    assert page.all("img, [src], link") == []
    assert page.texts(".tap .label") == [text]
    assert page.texts("#w-output") == [f"[</pre><img>]{text}1"]
    assert text in page.texts("summary b")
