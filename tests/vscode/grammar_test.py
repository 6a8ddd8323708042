"""The TextMate grammar, run by the tokeniser of the VS Code that code-server holds."""

import json
import re
import shutil
import subprocess
from pathlib import Path

ROOT = Path(__file__).parents[2]
EXTENSION = ROOT / "tools/editors/vscode"
MANIFEST = json.loads((EXTENSION / "package.json").read_text())


def tokenise(texts):
    server = shutil.which("code-server")
    assert server, "code-server is not installed; see tools/setup.sh"
    modules = Path(server).parents[1] / "share/code-server/lib/vscode/node_modules"
    grammar = EXTENSION / MANIFEST["contributes"]["grammars"][0]["path"]
    command = ["node", Path(__file__).with_name("scopes.js"), modules, grammar]
    return json.loads(subprocess.check_output(command, input=json.dumps(texts), text=True))


def coloured(tokens):
    return [(text, scope.removesuffix(".rewrite")) for text, scope in tokens if scope != "source.rewrite"]


SAMPLES = {
    "(forall (Any 't) (rule \"r\" (x : 't) ... _ :when ($pure x)))": [
        ("forall", "storage.type"),
        ("Any", "support.type"),
        ("'t", "entity.name.type.parameter"),
        ("rule", "storage.type"),
        ('"', "string.quoted.double"),
        ("r", "string.quoted.double"),
        ('"', "string.quoted.double"),
        (":", "keyword.operator"),
        ("'t", "entity.name.type.parameter"),
        ("...", "keyword.operator"),
        ("_", "constant.language"),
        (":when", "entity.other.attribute-name"),
        ("$pure", "support.function"),
    ],
    "(def größe T (state : T) (let (cost x') (iffy get$1$2 Vec_init)))": [
        ("def", "storage.type"),
        ("größe", "entity.name.function"),
        (":", "keyword.operator"),
        ("let", "keyword.control"),
    ],
    "(f 0x1F -.5e-3 -$inf x1 - 1x)": [
        ("0x1F", "constant.numeric"),
        ("-.5e-3", "constant.numeric"),
        ("-$inf", "constant.numeric"),
        ("1x", "invalid.illegal"),
    ],
    '"\\";\\ \n \\" 1': [
        ('"', "string.quoted.double"),
        ('\\"', "constant.character.escape"),
        (";", "string.quoted.double"),
        ("\\", "constant.character.escape"),
        ("\\", "constant.character.escape"),
        ('"', "string.quoted.double"),
        ("1", "constant.numeric"),
    ],
    '#|#|\n|# 1 |# 2 ; "(': [
        ("#|", "comment.block"),
        ("#|", "comment.block"),
        ("|#", "comment.block"),
        ("1", "comment.block"),
        ("|#", "comment.block"),
        ("2", "constant.numeric"),
        ('; "(', "comment.line.semicolon"),
    ],
}


def test_scopes():
    assert [coloured(tokens) for tokens in tokenise(list(SAMPLES))] == list(SAMPLES.values())


def test_every_declaration_of_the_language_is_a_keyword():
    words = re.findall(r'\{"(\w+)", Topic::', (ROOT / "engine/front/top_level.cpp").read_text())
    assert "def" in words
    found = tokenise([f"({word})" for word in words])
    assert [coloured(tokens) for tokens in found] == [[(word, "storage.type")] for word in words]


def test_the_shipped_rules_end_at_the_top_level_with_nothing_illegal():
    files = sorted((ROOT / "rules").rglob("*.rules"))
    assert files
    for file, tokens in zip(files, tokenise([file.read_text() + "(import)" for file in files]), strict=True):
        assert coloured(tokens)[-1] == ("import", "storage.type"), file
        assert not [text for text, scope in tokens if scope.startswith("invalid")], file
