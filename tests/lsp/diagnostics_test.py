"""Errors, warnings and verdicts."""

import pytest

RULES = """\
(rule "zero" (x : Integer) (add x 0) x)
(rule "wrong" (x : Integer) (mul x 2) (add x 2))
(rule "size" (v : Vec Float) (size (map neg v)) (size v))
(test "passes" (y : Integer) (add y 0) y)
(test "fails" (y : Integer) (add y 0) (neg y))
(goal "holds" (y : Integer) (add (add y 0) 0) y)
(goal "open" (y : Integer) (neg y) y)
"""


def marked(document):
    return [(document.within(each["range"]), each["severity"]) for each in document.diagnostics()]


def test_errors_follow_the_unsaved_text(client):
    (client.folder / "a.ks").write_text("(def f Float (x : Float) x)")
    document = client.open("a.ks", "(def f Float (x : Float)\n  (add x\n    1))")
    assert marked(document) == [("(add x\n    1)", 1)]
    document.change("(def f Float (x : Float) (ad x y))")
    assert marked(document) == [("ad", 1), ("y", 1)]
    assert "did you mean `add`" in document.diagnostics()[0]["message"]
    document.change("(def f Float (x : Float) x)")
    assert marked(document) == []


def test_a_warning_has_its_note(client):
    document = client.open(
        "a.rules", '(rule "a" (x : Bool) (not (not x)) x)\n(rule "b" (y : Bool) (not (not y)) y)'
    )
    (warning,) = document.diagnostics()
    assert warning["severity"] == 2 and "shadowed" in warning["message"]
    assert document.within(warning["relatedInformation"][0]["location"]["range"]).startswith('(rule "a"')


@pytest.mark.parametrize("start_of_file, line_end", [("", "\n"), ("\ufeff", "\r\n"), ("", "\r")])
def test_positions_count_utf16_units(client, start_of_file, line_end):
    text = '#|é😀|# (def 𝛼 Float (é : Float) (add é 𝛽))\n; 日本\n(def g Integer () (print "😀😀" (𝛼 nö)))\n'
    document = client.open("é 😀#%.ks", start_of_file + text.replace("\n", line_end))
    assert marked(document) == [("𝛽", 1), ("nö", 1)]
    (target,) = document.ask("definition", "(|𝛼 nö")
    assert target["uri"] == document.uri and target["range"]["start"] == document.at("def |𝛼")
    assert document.within(document.ask("hover", "add |é")["range"]) == "é"


def test_an_error_in_an_import_shows_there_and_at_the_import(client):
    other = client.folder / "sub dir" / "é.ks"
    other.parent.mkdir()
    other.write_bytes("\ufeff(def g Float () nothing)\r\n".encode())
    document = client.open("a.ks", '(import "sub dir/é.ks")\n(def f Float () (g))')
    assert marked(document) == [('"sub dir/é.ks"', 1)]
    (there,) = client.published[other.as_uri()]["diagnostics"]
    assert there["range"]["start"] == {"line": 0, "character": 16}
    document.close()
    client.until(lambda: not client.published[other.as_uri()]["diagnostics"])


def test_an_importer_follows_a_buffer_and_then_the_disk(client):
    document = client.open("a.ks", '(import "b.ks")\n(def f Float () (g))')
    assert marked(document) == [('"b.ks"', 1)]
    other = client.open("b.ks", "(def g Float () 1.0)")
    document.diagnostics(lambda found: not found)
    other.change("(def g Integer () 1)")
    document.diagnostics(lambda found: found and "Integer" in found[0]["message"])
    other.close()
    document.diagnostics(lambda found: found and "cannot read" in found[0]["message"])
    (client.folder / "b.ks").write_text("(def g Float () 1.0)")
    client.notify("workspace/didChangeWatchedFiles", changes=[{"uri": other.uri, "type": 1}])
    assert document.diagnostics(lambda found: not found) == []


def test_files_on_the_command_line_are_read_with_every_document(start, tmp_path):
    (tmp_path / "program.ks").write_text("(def twice Integer (x : Integer) (mul x 2))")
    client = start("--stdio", "program.ks").initialize()
    assert marked(client.open("a.rules", '(rule "t" (x : Integer) (twice x) (add x x))')) == []


def test_a_buffer_needs_no_file(client):
    assert marked(client.open("", "(def f Float () x)", uri="untitled:Untitled-1")) == [("x", 1)]


def test_each_claim_gets_its_verdict(client):
    document = client.open("a.rules", RULES)
    verdicts = document.verdicts()
    assert [verdicts[line].split(":")[0].split(" on ")[0] for line in range(7)] == [
        "proved", "refuted", "tested", "passed", "failed", "proved", "not proved",
    ]  # fmt: skip
    assert verdicts[1].startswith("refuted: it changes the result at x = ")
    failures = {document.within(each["range"]): each["message"] for each in document.diagnostics()}
    assert failures.keys() == {'"wrong"', '"fails"', '"open"'}
    assert "x = " in failures['"wrong"'] and "- (neg y)" in failures['"fails"']

    document.change('\n(rule "wrong" (x : Integer) (mul x 2) (add x x))')
    assert document.verdicts() == {1: "proved"} and document.diagnostics() == []
    document.change('(rule "wrong" (x : Integer) (mul x 2) (add x')
    assert document.verdicts() == {0: "not checked: the program has errors"}


def test_a_mistake_in_a_test_is_marked_once_and_stops_no_other(client):
    document = client.open("a.rules", '(test "t" () (add 1 z) 1)\n(rule "zero" (x : Integer) (add x 0) x)')
    assert document.verdicts() == {0: "failed: it could not be run", 1: "proved"}
    assert marked(document) == [("z", 1)]
