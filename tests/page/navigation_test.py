"""Lines, boxes and phases, by mouse and by keyboard."""

from pathlib import Path

from selenium.webdriver import Keys
from selenium.webdriver.support.wait import WebDriverWait

PIPELINE = """
(def main Integer ()
  (print (~> (range (input 9))
             (map (lam (x : Integer) (mul x 7)))
             (filter (lam (x : Integer) (gt x 40)))
             sum)))"""

# The rule changes one line into a copy of another.
CHANGES = """
(rule "twice" (x : Integer) (neg (neg x)) x)
(def f Integer (x : Integer) (add x 1))
(def g Integer (x : Integer) (add (neg (neg x)) 1))
(def main Integer () (print (f (input 1)) (g (input 2))))"""


def test_a_line_leads_to_its_boxes_and_a_box_to_its_lines(tap):
    page = tap(PIPELINE)
    page.one("#file1-4").click()
    assert page.texts("#written .box.lit b") == page.texts("#optimised .box.lit b") == ["filter"]
    page.all("#optimised .box")[1].click()
    source, optimised = page.texts(".listing .lit")
    assert source.strip() == "(map (lam (x : Integer) (mul x 7)))"
    assert "(map (lam (x : Integer) (mul x 7)))" in optimised


def test_what_is_far_away_is_brought_into_sight(tap):
    lines = "".join(f"\n(sum (range (add n {i})))" for i in range(40))
    page = tap(f"(def main Integer () (let (n (input 1)) (print{lines})))", "-O0")
    page.one("#file1-41").click()
    assert page.is_in_sight(page.all("#written .box.lit")[0])
    page.link("line 2").click()
    assert page.is_in_sight(page.one("#file1-2.lit"))


def test_a_line_of_an_imported_file(tap, tmp_path):
    (tmp_path / "other.ks").write_bytes(b"; \xc3\xa9\r\n(def f (Vec Integer) (n : Integer) (range n))\r\n")
    page = tap('(import "other.ks") (def main Integer () (print (f (input 2))))')
    page.link("other.ks:2").click()
    assert page.texts("#written .listing .lit") == ["(def f (Vec Integer) (n : Integer) (range n))"]


def test_the_keyboard_alone(tap):
    page = tap(PIPELINE)
    assert page.press(Keys.TAB, Keys.DOWN).get_attribute("id") == "file1-3"
    assert page.press(Keys.ENTER).text.startswith("map")
    assert page.press(Keys.RIGHT, Keys.ENTER).get_attribute("id") == "file1-4"
    page.press(Keys.ESCAPE)
    assert page.all(".lit") == []
    # The boxes and the output, the same three of the other run, and then the phases.
    assert page.press(Keys.TAB * 6).text == "one-arg"
    assert page.press(Keys.RIGHT * 2).text == "fuse"
    assert "(stream" in page.one(".phase:not([hidden])").text
    page.press(Keys.TAB * 2, Keys.ENTER)
    assert "(rule " in page.one("details[open] pre").text


def test_a_reload_keeps_the_view(tap):
    page = tap(PIPELINE)
    page.one("#file1-3").click()
    page.tab("fuse").click()
    page.all(".phase:not([hidden]) summary")[0].click()
    WebDriverWait(page.browser, 30, 0.02).until(lambda browser: "open=" in browser.current_url)
    page.browser.refresh()
    assert page.texts("[aria-selected=true]") == ["fuse"]
    assert page.texts(".box.lit b") == ["map", "map"]
    assert page.one("details[open] pre").is_displayed()


def test_a_rule_is_listed_with_its_file_and_line(tap):
    page = tap(CHANGES)
    assert page.texts("#phase1 summary") == ["twice in.ks:1 1×"]
    shipped = [text for text in page.texts("details pre") if not text.startswith("; in.ks")]
    assert shipped
    for text in shipped:
        place, first_line = text.splitlines()[:2]
        path, line, _ = place.removeprefix("; ").rsplit(":", 2)
        assert first_line in Path(path).read_text(encoding="utf-8").splitlines()[int(line) - 1]


def test_a_phase_marks_what_it_removed_and_added(tap):
    page = tap(CHANGES)
    assert page.texts("#phase1 del") == ["  (add (neg (neg x)) 1))"]
    assert page.texts("#phase1 ins") == ["  (add x 1))"]
    page.tab("algebra").click()
    assert page.all(".phase:not([hidden]) :is(ins, del)") == []
    assert "The program is unchanged" in page.one(".phase:not([hidden])").text
