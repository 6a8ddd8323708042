"""Hover, definitions, references, completion, the outline, formatting, and what is optimised."""

from pathlib import Path
from urllib.parse import unquote

import pytest

PROGRAM = """\
; A point in the plane.
(alias Point (Tuple Float Float))

; The square of a number.
; It is never ```negative```.
(def square Float (x : Float) (mul x x))
(def square Integer (n : Integer) (mul n n))
(def [rev [square Float]] Float ((x : Float) (d : Float)) (mul d (add x x)))
(def same 't (a : 't) a)
(def norm Float (p : Point)
  (let ((x y) p) (add (square x) (let (x (same y)) (square x)))))
(def energy Integer (v : Vec Integer) (sum (map square v)))
(fact hi Integer Integer :merge min)
(infer "hi.abs" (k : Integer) (hi (neg k)) (hi k))
(rule "square.neg" (k : Integer) (square (neg k)) (square k))
(test "it" (j : Integer) (square (neg j)) (square j) :rules ("square.neg"))
"""


@pytest.fixture
def program(client):
    return client.open("a.ks", PROGRAM)


def hover(document, marked):
    return document.ask("hover", marked)["contents"]["value"]


def starts(locations):
    return [location["range"]["start"] for location in locations]


def test_hover_gives_types_signatures_and_comments(program):
    assert hover(program, "(add (squ|are x)") == (
        "; The square of a number.\n; It is never ```negative```.\n(def square Float (x : Float))"
    )
    assert hover(program, "(same |y)") == "y : Float"
    assert hover(program, "(|same y)") == "(def same 't (a : 't))\n; here Float -> Float"
    assert hover(program, "'t) |a)") == "a : 't\na : Float"
    assert hover(program, "|(map square v)") == "(Vec Integer)"
    assert hover(program, "(|let ((x y)") == "Float"
    assert hover(program, "p : |Point") == "; A point in the plane.\n(alias Point (Tuple Float Float))"
    assert program.ask("hover", "The sq|uare") is None


def test_markdown_keeps_a_comment_as_text(start):
    client = start().initialize({"textDocument": {"hover": {"contentFormat": ["markdown"]}}})
    lines = hover(client.open("a.ks", PROGRAM), "(add (|square x)").split("\n")
    assert lines[0] == "``````lisp" and lines[-1] == "``````"


@pytest.mark.parametrize(
    "use, definition",
    [
        ("(add (|square x)", "(def |square Float"),
        ("(map square| v)", "(def |square Integer"),
        ("[rev [|square", "(def |square Float"),
        ("(add (square |x)", "((|x y) p)"),
        ("y)) (square |x)", "(let (|x (same"),
        (": |Point", "alias |Point"),
        ("(|hi k)", "fact |hi"),
        ("(square |j)", "(|j : Integer"),
        ('("square|.neg")', 'rule |"square.neg"'),
    ],
)
def test_definition(program, use, definition):
    assert starts(program.ask("definition", use)) == [program.at(definition)]


def test_definition_leads_into_the_library_where_all_works_too(client, program):
    (target,) = program.ask("definition", "(|mul x x)")
    path = Path(unquote(target["uri"].removeprefix("file://")))
    library = client.open("", path.read_text(), uri=target["uri"])
    assert path.name == "prelude.rules" and target["range"]["start"] == library.at("(edef |mul ")
    assert library.diagnostics() == []
    assert "a : 't" in hover(library, "(if (lt |a b) a b)")


def test_references_tell_overloads_and_scopes_apart(program):
    def references(marked, with_definition):
        return starts(program.ask("references", marked, context={"includeDeclaration": with_definition}))

    uses = [program.at(each) for each in ["[|square Float", "(add (|square", "y)) (|square"]]
    assert references("(def |square Float", False) == uses
    assert references("((|x y) p)", True) == [program.at("((|x y) p)"), program.at("(add (square |x)")]


def test_references_and_imports_cross_files(client):
    (client.folder / "b.ks").write_text("(def g Float () 1.0)")
    (client.folder / "closed.ks").write_text('(import "b.ks") (def h Float () (g))')
    (client.folder / "stranger.ks").write_text("; no import\n(def g Float () (g))")
    document = client.open("a.ks", '(import "b.ks") (def f Float () (g))')
    found = document.ask("references", "(|g)", context={"includeDeclaration": True})
    assert [each["uri"].split("/")[-1] for each in found] == ["a.ks", "b.ks", "closed.ks"]
    assert document.ask("definition", '"b|.ks')[0]["uri"] == (client.folder / "b.ks").as_uri()


def test_names_keep_their_meaning_in_a_broken_file(client):
    text = '(import "gone.ks")\n(def f Float (x : Float) (add x (g \n(def g Float (y : Float) (f y))\n'
    document = client.open("a.ks", text + '(rule "r" (k : Integer) (add k')
    assert starts(document.ask("definition", "(|f y)")) == [document.at("def |f")]
    assert hover(document, "(add |x") == "x : Float"
    assert hover(document, "(add |k") == "k : Integer"
    assert [each["name"] for each in document.ask("documentSymbol")] == ["f", "g", "r"]


@pytest.mark.parametrize(
    "typed, offered, withheld",
    [
        ("(def f Float (x : Float) (let (y 1.0) (add |", ["y", "x", "own", "true"], ["let", "hidden"]),
        ("(def f Float (x : Float) (|", ["own", "sum", "let"], ["x", "as", "$eval", "Float"]),
        ("(def f Float (x : Fl|) x)", ["Float", "Vec"], ["own"]),
        ("(ru|", ["rule", "def"], ["own"]),
        ('(rule "r" (k : Integer) (add |', ["k"], ["hidden"]),
        ('(rule "r" (k : Integer) (add k 0) ($e|))', ["$eval"], ["k"]),
        ('(rule "r" (k : Integer) (add k 0) k :w|)', [":when"], ["k"]),
        ("(def f Float (x : Float) (add x ; a comment |", [], ["x", "own"]),
        ('(def f Float (x : Float) (print "a |"))', [], ["x", "own"]),
    ],
)
def test_completion(client, typed, offered, withheld):
    document = client.open("a.ks", "(def own Float (hidden : Float) hidden)\n" + typed.replace("|", ""))
    labels = [item["label"] for item in document.ask("completion", "\n" + typed)]
    assert set(offered) <= set(labels) and not set(withheld) & set(labels)


def test_completion_replaces_the_whole_start_of_a_name(client):
    document = client.open("a.ks", "(def f Float (é-long : Float) (neg é-l))")
    first = document.ask("completion", "é-l|)")[0]
    assert first["detail"] == "Float"
    assert document.edited([first["textEdit"]]).endswith("(neg é-long))")


def test_outline(program):
    symbols = program.ask("documentSymbol")
    assert [f"{each['detail']} {each['name']}" for each in symbols] == [
        "alias Point", "def square", "def square", "def [rev [square Float]]", "def same", "def norm",
        "def energy", "fact hi", "infer hi.abs", "rule square.neg", "test it",
    ]  # fmt: skip
    assert program.within(symbols[4]["range"]) == "(def same 't (a : 't) a)"
    assert program.within(symbols[4]["selectionRange"]) == "same"


def test_formatting_keeps_line_ends_and_leaves_a_broken_file(client):
    options = {"options": {"tabSize": 8, "insertSpaces": False}}
    document = client.open("a.ks", "\ufeff; 😀\r\n(def  f Float ( )   1.50 )")
    document.change(document.edited(document.ask("formatting", **options)))
    assert document.text == "\ufeff; 😀\r\n(def f Float () 1.50)\r\n"
    assert document.ask("formatting", **options) == []
    document.change("(def  f Float ( ")
    assert document.ask("formatting", **options) == []


def optimised(document, start, end=None):
    location = {"uri": document.uri, "range": {"start": document.at(start), "end": document.at(end or start)}}
    return document.client.request(
        "workspace/executeCommand", command="rewrite.showOptimised", arguments=[location]
    )


def test_an_expression_shows_its_optimised_form_and_rules(client):
    rule = '(rule "mine" (x : Integer) (abs (abs x)) (abs x))\n'
    document = client.open(
        "a.ks", rule + "(def f Integer (n : Integer) (let (m (neg n)) (sub (abs (abs m)) n)))"
    )
    result = optimised(document, "(|abs (abs m")["result"]
    assert document.within(result["range"]) == "(abs (abs m))"
    assert result["text"] == '(abs m)\n\n; own-rules\n;   "mine"  a.ks:1\n'
    selected = optimised(document, "(abs |m", "m)) n|")["result"]
    assert document.within(selected["range"]) == "(sub (abs (abs m)) n)"
    assert document.within(optimised(document, "def |f")["result"]["range"]).startswith("(let")
    document.change("(def f Integer () (neg x))")
    assert "unknown variable" in optimised(document, "|neg")["error"]["message"]


def test_fusion_gradients_and_jumps_are_shown(client):
    document = client.open(
        "a.ks",
        "(def e Float (v : Vec Float) (sum (map exp v)))\n"
        "(def d Float (y : Float) (grad (lam (x : Float) (sin x)) y))\n"
        "(def c Integer (n : Integer) (loop next ((i 0)) (if (lt i n) (next (add i 1)) i)))\n",
    )
    assert optimised(document, "|(sum")["result"]["text"].startswith("(stream")
    assert optimised(document, "|(grad")["result"]["text"].startswith("(cos y)")
    assert document.within(optimised(document, "|(next (add")["result"]["range"]).startswith("(loop")
