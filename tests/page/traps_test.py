"""Runs that trap, are cut short or disagree."""

INVERSE = "(def inverse Integer (x : Integer)\n  (div 60 (sub 3 x)))\n"


def test_the_values_before_a_trap_are_kept(tap):
    page = tap(
        INVERSE + '(def main Integer () (let (_ (print "before")) (sum (map inverse (range (input 6))))))'
    )
    assert page.status == 3
    assert page.errors.count("division by zero") == 1
    assert page.boxes("written", ".stop, .none", ".values") == [
        ("range", "", "[0, 1, 2, 3, 4, 5]"),
        ("map", "trapped in here after 3 values", "20, 30, 60"),
        ("sum", "never ran", ""),
    ]
    assert page.boxes("optimised", ".stop, .none", ".values") == [
        ("range", "", "0, 1, 2, 3"),
        ("map", "trapped in here", "20, 30, 60"),
        ("sum", "no result", ""),
    ]
    assert page.texts(".output") == ["before", "before"]


def test_a_trap_far_down_a_file_is_in_sight_at_once(tap):
    page = tap("; filler\n" * 300 + INVERSE + "(def main Integer () (print (build (input 9) inverse)))")
    assert "in.ks:302:3: error: division by zero" in page.all(".alarm")[0].text
    line = page.one(".listing .trapped")
    assert line.text.strip() == "(div 60 (sub 3 x)))"
    assert page.is_in_sight(line)
    page.link("Go to its box").click()
    assert page.texts("#written .box.lit :is(b, .values)") == ["build", "20, 30, 60"]


def test_a_trap_only_as_written_gives_status_3(tap):
    page = tap(INVERSE + "(def main Integer () (print (first (map inverse (range (input 6))))))")
    assert page.status == 3
    assert "traps only as written" in page.errors
    assert "traps only as written" in page.one("#verdict").text
    assert page.all("#optimised .trapped, .agreed") == []


def test_a_trap_that_a_rule_adds(tap):
    page = tap("""
(rule "wrong" (x : Integer) (neg x) (div 1 (sub x 2)))
(def main Integer () (print (neg (input 2))))""")
    assert page.status == 3
    assert "traps only when optimised" in page.one("#verdict").text


def test_outputs_that_differ_are_flagged(tap):
    page = tap("""
(rule "wrong" (x : Integer) (neg x) x)
(def main Integer () (print "same\\n" (neg (input 2)) "\\nsame\\n"))""")
    assert "The outputs differ" in page.one("#verdict").text
    assert "warning: the optimised program's output differs" in page.errors
    assert page.texts("mark") == ["-2", "2"]


def test_also_past_the_part_that_is_shown(tap):
    page = tap("""
(rule "wrong" (x : Integer) (neg x) (add x 10))
(def main Integer () (print (range 5000) (neg (input 2))))""")
    assert "The outputs differ" in page.one("#verdict").text
    assert "the difference is there" in page.one("#written .output + .note").text


def test_a_run_that_is_cut_short_proves_nothing(tap):
    page = tap(
        "(def main Integer () (print (first (range 5 (input 1000000000000)))))", "--max-run-steps", "999"
    )
    assert (page.status, page.errors) == (0, "")
    assert "The run as written was cut short" in page.one("#verdict").text
    assert page.all(".alarm, .agreed") == []
    assert page.texts("#w-stop .values") == ["5, 6, 7, 8, 9, 10, ..."]
    assert page.texts("#o-output") == ["5"]
