import pytest


def renamed(document, marked, name):
    changes = document.ask("rename", marked, newName=name)["changes"]
    return document.edited(changes[document.uri])


@pytest.mark.parametrize(
    "text, expected",
    [
        (
            "(def f Float (|x : Float) (let (x (neg x)) x)) ; x",
            "(def f Float (né : Float) (let (x (neg né)) x)) ; x",
        ),
        (
            "(def |f Float (x : Float) x) (def f Bool (x : Bool) (f x)) (gdef rev [f Float])",
            "(def né Float (x : Float) x) (def f Bool (x : Bool) (f x)) (gdef rev [né Float])",
        ),
        (
            "(def |f Float (x : Float) x) (def f Bool (x : Bool) x) (def g 't (x : 't) (f x))",
            "(def né Float (x : Float) x) (def né Bool (x : Bool) x) (def g 't (x : 't) (né x))",
        ),
        (
            "(edef f Float Float) (def |f Float (x : Float) x) (def g Float () ([rev f] (~> 1.0 f) 1.0))",
            "(edef né Float Float) (def né Float (x : Float) x) (def g Float () ([rev né] (~> 1.0 né) 1.0))",
        ),
        (
            '(def f Bool (x : Bool) x) (test "t" (f : Bool) (|f f) unchanged)',
            '(def né Bool (x : Bool) x) (test "t" (f : Bool) (né f) unchanged)',
        ),
        ("(alias |T Float) (def f T (x : Vec T) 1.0)", "(alias né Float) (def f né (x : Vec né) 1.0)"),
        (
            "(def f Integer () (loop |l ((i 0)) (if (lt i 3) (l (add i 1)) (break l i))))",
            "(def f Integer () (loop né ((i 0)) (if (lt i 3) (né (add i 1)) (break né i))))",
        ),
        (
            "(consumer c Float () (x : Float) (state (|s 0.0)) (skip (add s x)) s)",
            "(consumer c Float () (x : Float) (state (né 0.0)) (skip (add né x)) né)",
        ),
        (
            '(rule "r" (x : Bool) (not (as |y (not x))) (not y) :when ($const y))',
            '(rule "r" (x : Bool) (not (as né (not x))) (not né) :when ($const né))',
        ),
        (
            "(def f Float (|x : Float) x)\n(def g Float (x : ",
            "(def f Float (né : Float) né)\n(def g Float (x : ",
        ),
    ],
)
def test_rename(client, text, expected):
    assert renamed(client.open("a.ks", text.replace("|", "")), text, "né") == expected


@pytest.mark.parametrize(
    "text, name, reason",
    [
        ("(def f Float (x : Float) (|neg x))", "minus", "shipped library"),
        ("(def f Float (|x : Float) (let (y 1.0) (add x y)))", "y", "change the meaning"),
        ("(def f Float (y : Float) (let (|x 1.0) (add x y)))", "y", "change the meaning"),
        ("(def |f Float (x : Float) x) (def g Float (x : Float) (sin x))", "sin", "change the meaning"),
        ("(def |f Float (x : Float) x) (def g Float (x : Float) x)", "g", "declared twice"),
        (
            "(def |f Bool ((a : Bool) (b : Bool)) a) (def g 't (x : 't) (add x x))",
            "add",
            "change the meaning",
        ),
        ("(def |neg Bool (x : Bool) x) (def g 't (x : 't) (neg x))", "flip", "may also mean"),
        ("(def |f Float () 1.0) (def g Float () (if (f)))", "h", "an error hides"),
        ("(def |main Integer () 0)", "start", "starts at"),
        ("(edef |f Float Float)", "g", "in C++"),
        ("(def f Float (|x : Float) x)", "a b", "not a name"),
        ("(def f Float (|x : Float) x)", "1", "not a name"),
        ("(def f Float (|x : Float) x)", "", "not a name"),
        ("(def f Float (|x : Float) x)", "true", "reserved"),
        ("(def f Float (x : Float) |1.0)", "y", "can be renamed"),
    ],
)
def test_refusal(client, text, name, reason):
    response = client.open("a.ks", text.replace("|", "")).respond("rename", text, newName=name)
    assert reason in response["error"]["message"]


def test_rename_reaches_importers_that_are_not_open(client):
    (client.folder / "b.ks").write_text('(import "a.ks") (def g Float () (f))')
    (client.folder / "c.ks").write_text('(import "b.ks") (def h Float () 1.0)')
    document = client.open("a.ks", "(def f Float () 1.0)")
    assert document.within(document.ask("prepareRename", "def |f")) == "f"
    changes = document.ask("rename", "def |f", newName="k")["changes"]
    assert changes.keys() == {document.uri, (client.folder / "b.ks").as_uri()}
    assert "declared twice" in document.respond("rename", "def |f", newName="h")["error"]["message"]


def test_rename_reaches_a_file_that_only_a_third_joins_to_the_definition(client):
    (client.folder / "b.ks").write_text("(def g Integer () (sum (range 3)))")
    (client.folder / "main.kso").write_text('(import "a.ks") (import "b.ks")')
    document = client.open("a.ks", "(def sum Integer (v : Vec Integer) 42)")
    changes = document.ask("rename", "def |sum", newName="total")["changes"]
    assert changes.keys() == {document.uri, (client.folder / "b.ks").as_uri()}


@pytest.mark.parametrize(
    "rest", [b'(def g Integer () (print "x (foo)))', b"(def g Float () (foo)) ; caf\xe9"]
)
def test_an_importer_that_cannot_be_read_stops_a_rename(client, rest):
    (client.folder / "b.ks").write_bytes(b'(import "a.ks") ' + rest)
    response = client.open("a.ks", "(def foo Float () 1.0)").respond("rename", "def |foo", newName="bar")
    assert "syntax error in b.ks" in response["error"]["message"]


def test_edits_fit_the_buffer_that_asks_though_a_link_to_its_file_is_open_too(client):
    (client.folder / "a.ks").write_text("(def  f Float () 1.0)")
    (client.folder / "link.ks").symlink_to("a.ks")
    document = client.open("a.ks", "(def  f Float () 2.0)")
    link = client.open("link.ks", "(def  f Float () 1.0)")
    assert document.edited(document.ask("formatting")) == "(def f Float () 2.0)\n"
    assert link.edited(link.ask("formatting")) == "(def f Float () 1.0)\n"
    link.close()
    assert document.edited(document.ask("formatting")) == "(def f Float () 2.0)\n"
