"""The life of the server, and what must not end it or hold it up."""

import json
import os
import random
import signal
import time
from pathlib import Path

import pytest

# With the step limit out of the way, its test never ends.
ENDLESS = """\
(def spin Integer (n : Integer) (loop next ((i n)) (if (lt i 0) i (next i))))
(rule "spin" (x : Integer) (neg x) ($eval (spin x)) :when ($const x))
(test "spins" () (neg 1) 1)
"""


def forks(client):
    pid = client.process.pid
    return set(Path(f"/proc/{pid}/task/{pid}/children").read_text().split())


def eventually(condition):
    deadline = time.monotonic() + 60
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


def is_running(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False


def background_fork(document):
    document.diagnostics()
    document.ask("codeLens")  # by now it has been started
    (fork,) = eventually(lambda: len(found := forks(document.client)) == 1 and found)
    return fork


def test_the_order_of_life(start):
    client = start()
    assert client.request("shutdown")["error"]["code"] == -32002
    client.initialize()
    assert client.request("initialize", capabilities={})["error"]["code"] == -32600
    assert client.request("$/unknown")["error"]["code"] == -32601
    assert client.request("shutdown")["result"] is None
    assert client.request("textDocument/hover")["error"]["code"] == -32600
    client.notify("exit")
    assert client.process.wait(60) == 0


def test_leaving_without_shutdown_has_status_1(start):
    by_exit, by_silence = start().initialize(), start().initialize()
    by_exit.notify("exit")
    by_silence.write(b"Content-Length: 100\r\n\r\n{")
    by_silence.process.stdin.close()
    assert by_exit.process.wait(60) == by_silence.process.wait(60) == 1


@pytest.mark.parametrize(
    "body, code",
    [
        (b"", -32700),
        (b'{"id": 1, "method"', -32700),
        (b"\xff\xfe\\", -32700),
        (b'{"id": 1e999}', -32700),
        (b"[]", -32600),
        (b"null", -32600),
        (b'{"id": {}, "method": "shutdown"}', -32600),
        (b'{"method": 3}', -32600),
        pytest.param(b"[" * 100_000 + b"]" * 100_000, -32600, id="deep"),
    ],
)
def test_a_bad_body_gets_an_error(client, body, code):
    client.frame(body)
    client.until(lambda: client.unaddressed)
    assert client.unaddressed[0]["error"]["code"] == code


@pytest.mark.parametrize("header", ["Content-Length: -1", "Content-Length: " + "9" * 30, "Nonsense"])
def test_reading_recovers_from_a_bad_header(client, header):
    client.write(header.encode() + b'\r\n\r\n{"lost": true}')
    assert client.request("unknown")["error"]["code"] == -32601
    assert [each["error"]["code"] for each in client.unaddressed] == [-32700]


def test_a_message_may_come_in_pieces_with_other_fields(client):
    body = json.dumps({"jsonrpc": "2.0", "id": "é", "method": "unknown"}, ensure_ascii=False).encode()
    for byte in b"content-length:%d\r\nContent-Type: application/vscode-jsonrpc\r\n\r\n%s" % (
        len(body),
        body,
    ):
        client.write(bytes([byte]))
    assert client.response("é")["error"]["code"] == -32601


def test_bad_parameters(client):
    document = client.open("a.ks", "(def f Float (x : Float) x)")
    for method in ["didOpen", "didChange", "didClose"]:
        for parameters in [None, 3, {"textDocument": {"uri": 7}}]:
            client.send({"method": f"textDocument/{method}", "params": parameters})
    for position in [None, {"line": -1, "character": 0}, {"line": "0", "character": 0.5}]:
        assert document.respond("hover", position=position)["error"]["code"] == -32602
    assert document.ask("hover", position={"line": 2**40, "character": 2**40}) is None
    assert client.request("workspace/executeCommand", command="other")["error"]["code"] == -32602
    missing = client.request("textDocument/documentSymbol", textDocument={"uri": "file:///no/%zz%"})
    assert "cannot read" in missing["error"]["message"]


@pytest.mark.parametrize("bad", [b"\\ud83d", b"\xe9"])
def test_a_text_that_is_not_unicode_still_replaces_the_last(client, bad):
    document = client.open("a.ks", "(def  f Float () 1.0)")
    document.version = 1
    parameters = {
        "textDocument": {"uri": document.uri, "version": 1},
        "contentChanges": [{"text": "; \\ud800 BAD"}],
    }
    client.frame(
        json.dumps({"method": "textDocument/didChange", "params": parameters}).encode().replace(b"BAD", bad)
    )
    (error,) = document.diagnostics()
    assert "not UTF-8" in error["message"] and error["range"]["start"]["character"] == 9
    assert document.ask("formatting") == []


def test_an_import_cannot_read_the_protocol(client):
    document = client.open("a.ks", '(import "/dev/stdin") (def f Float () x)')
    assert [document.within(each["range"]) for each in document.diagnostics()] == ["x"]


def test_half_typed_files(client):
    whole = (Path(__file__).parent / "typed.ks").read_text()
    document = client.open("a.ks", whole)
    assert document.diagnostics() == []
    chance = random.Random(1)
    for _ in range(25):
        cut = chance.randrange(len(whole))
        document.change(whole[:cut] + whole[cut + chance.choice([1, 3, 10, 40, len(whole)]) :])
        position = {"line": whole.count("\n", 0, cut), "character": cut - whole.rfind("\n", 0, cut) - 1}
        asked = [
            client.begin(f"textDocument/{method}", textDocument={"uri": document.uri}, position=position)
            for method in ["hover", "completion", "references", "documentSymbol"]
        ]
        assert all("result" in client.response(each) for each in asked), document.text
        assert not any("stopped" in each["message"] for each in document.diagnostics()), document.text


def test_deep_nesting(client):
    document = client.open("a.ks", "(def f Float (x : Float) " + "(neg " * 20_000 + "x" + ")" * 20_001)
    hover = document.ask("hover", position={"line": 0, "character": len(document.text) - 1})
    assert hover["range"]["start"] == document.at("|(neg")


def test_endless_work_holds_nothing_up_and_is_abandoned(start):
    client = start("--max-eval-steps", str(2**60)).initialize()
    document = client.open("a.rules", ENDLESS)
    first = background_fork(document)
    assert document.ask("hover", "(neg |x")["contents"]["value"] == "x : Integer"

    cursor = document.at("|(neg 1)")
    location = {"uri": document.uri, "range": {"start": cursor, "end": cursor}}
    asked = [
        client.begin("workspace/executeCommand", command="rewrite.showOptimised", arguments=[location])
        for _ in range(3)
    ]
    document.change(ENDLESS + "\n")
    assert document.diagnostics() == []
    eventually(lambda: first not in forks(client))
    client.notify("$/cancelRequest", id=asked[0])
    assert client.response(asked[0])["error"]["code"] == -32800

    left = forks(client)
    assert left and client.leave() == 0
    assert client.response(asked[2])["error"]["code"] == -32800
    eventually(lambda: not any(map(is_running, left)))


def test_the_server_outlives_a_fork_but_no_fork_the_server(start):
    client = start("--max-eval-steps", str(2**60)).initialize()
    document = client.open("a.rules", ENDLESS)
    os.kill(int(background_fork(document)), signal.SIGKILL)
    assert "stopped" in document.verdicts()[2]
    document.change(ENDLESS)
    orphan = background_fork(document)
    client.process.kill()
    eventually(lambda: not is_running(orphan))


def test_edits_for_an_older_text_are_not_sent(client):
    document = client.open("a.ks", "(def  f Float () 1.0)")
    messages = [
        {
            "id": "late",
            "method": "textDocument/formatting",
            "params": {"textDocument": {"uri": document.uri}},
        },
        {
            "method": "textDocument/didChange",
            "params": {"textDocument": {"uri": document.uri, "version": 1}, "contentChanges": [{"text": ""}]},
        },
    ]
    client.write(
        b"".join(
            b"Content-Length: %d\r\n\r\n%s" % (len(each), each.encode()) for each in map(json.dumps, messages)
        )
    )
    assert client.response("late")["error"]["code"] == -32801
