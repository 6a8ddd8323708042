"""A client that speaks the protocol byte by byte, so that it can also speak it badly."""

import json
import queue
import re
import subprocess
import threading

import pytest

PATIENCE = 120  # seconds; only a server that hangs takes them

CAPABILITIES = {
    "textDocument": {"documentSymbol": {"hierarchicalDocumentSymbolSupport": True}},
    "workspace": {"codeLens": {"refreshSupport": True}},
}


class Document:
    def __init__(self, client, uri):
        self.client, self.uri, self.version, self.text = client, uri, 0, ""

    def at(self, marked):
        """The position of the `|` in a piece of the text."""
        before = self.text[: self.text.index(marked.replace("|", "")) + marked.index("|")]
        lines = re.split("\r\n|\r|\n", before)
        return {"line": len(lines) - 1, "character": len(lines[-1].encode("utf-16-le")) // 2}

    def offset(self, position):
        lines = re.split("(?<=\n)|(?<=\r)(?!\n)", self.text)
        units = lines[position["line"]].encode("utf-16-le")[: 2 * position["character"]]
        return len("".join(lines[: position["line"]]) + units.decode("utf-16-le"))

    def within(self, span):
        return self.text[self.offset(span["start"]) : self.offset(span["end"])]

    def edited(self, edits):
        text = self.text
        for edit in sorted(edits, key=lambda edit: -self.offset(edit["range"]["start"])):
            start, end = (self.offset(edit["range"][side]) for side in ("start", "end"))
            text = text[:start] + edit["newText"] + text[end:]
        return text

    def change(self, text):
        self.text, self.version = text, self.version + 1
        document = {"uri": self.uri, "version": self.version}
        self.client.notify("textDocument/didChange", textDocument=document, contentChanges=[{"text": text}])

    def close(self):
        self.client.notify("textDocument/didClose", textDocument={"uri": self.uri})

    def respond(self, method, marked=None, **more):
        position = {"position": self.at(marked)} if marked else {}
        return self.client.request(
            f"textDocument/{method}", textDocument={"uri": self.uri}, **position, **more
        )

    def ask(self, method, marked=None, **more):
        response = self.respond(method, marked, **more)
        assert "error" not in response
        return response["result"]

    def diagnostics(self, condition=lambda diagnostics: True):
        """Those of the latest version, once they meet the condition."""

        def are_there():
            latest = self.client.published.get(self.uri, {})
            return latest.get("version", 0) == self.version and latest and condition(latest["diagnostics"])

        self.client.until(are_there)
        return self.client.published[self.uri]["diagnostics"]

    def verdicts(self):
        """By line, once none is awaited."""
        self.diagnostics()
        while True:
            refreshes = self.client.refreshes
            titles = {
                lens["range"]["start"]["line"]: lens["command"]["title"] for lens in self.ask("codeLens")
            }
            if "checking..." not in titles.values():
                return titles
            self.client.until(lambda seen=refreshes: self.client.refreshes > seen)


class Client:
    def __init__(self, folder, options):
        self.folder = folder
        self.process = subprocess.Popen(
            ["rewrite", "lsp", *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=folder
        )
        self.inbox = queue.Queue()
        self.published, self.responses, self.unaddressed = {}, {}, []
        self.last_id = self.refreshes = 0
        self.reader = threading.Thread(target=self.read, daemon=True)
        self.reader.start()

    def read(self):
        output = self.process.stdout
        while header := output.readline():
            length = re.fullmatch(rb"Content-Length: (\d+)\r\n\r\n", header + output.readline())
            self.inbox.put(json.loads(output.read(int(length[1])).decode()) if length else header)
        self.inbox.put("the server has ended")

    def until(self, condition):
        while not condition():
            message = self.inbox.get(timeout=PATIENCE)
            assert isinstance(message, dict) and message["jsonrpc"] == "2.0", message
            if message.get("method") == "textDocument/publishDiagnostics":
                self.published[message["params"]["uri"]] = message["params"]
            elif message.get("method") == "workspace/codeLens/refresh":
                self.refreshes += 1
                self.send({"id": message["id"], "result": None})
            elif "method" not in message:
                assert ("result" in message) != ("error" in message) and message["id"] not in self.responses
                if message["id"] is None:
                    self.unaddressed.append(message)
                else:
                    self.responses[message["id"]] = message

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def frame(self, body):
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def send(self, message):
        self.frame(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def notify(self, method, **parameters):
        self.send({"method": method, "params": parameters})

    def begin(self, method, **parameters):
        self.last_id += 1
        self.send({"id": self.last_id, "method": method, "params": parameters})
        return self.last_id

    def response(self, id):
        self.until(lambda: id in self.responses)
        return self.responses[id]

    def request(self, method, **parameters):
        return self.response(self.begin(method, **parameters))

    def initialize(self, capabilities=CAPABILITIES):
        self.request("initialize", processId=None, rootUri=self.folder.as_uri(), capabilities=capabilities)
        self.notify("initialized")
        return self

    def open(self, name, text, uri=None):
        document = Document(self, uri or (self.folder / name).as_uri())
        document.text = text
        self.published.pop(document.uri, None)
        item = {"uri": document.uri, "languageId": "rewrite", "version": 0, "text": text}
        self.notify("textDocument/didOpen", textDocument=item)
        return document

    def leave(self):
        assert self.request("shutdown")["result"] is None
        self.notify("exit")
        return self.process.wait(PATIENCE)


@pytest.fixture
def start(tmp_path):
    clients = []

    def started(*options):
        clients.append(Client(tmp_path, options))
        return clients[-1]

    yield started
    for client in clients:
        client.process.kill()
        client.process.wait()


@pytest.fixture
def client(start):
    client = start().initialize()
    yield client
    assert client.leave() == 0
