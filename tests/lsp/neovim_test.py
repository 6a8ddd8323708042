"""The server and tools/editors/neovim, through Neovim's own client."""

import json
import subprocess
from pathlib import Path

HERE = Path(__file__).parent

RULES = """\
(import "é lib.ks")
#|😀|# (rule "twice" (𝛼 : Integer) (twice 𝛼) (add 𝛼 𝛼))
(rule "wrong" (x : Integer) (mul x 3) (add x 3))
(test   "adds" (y : Integer) (twice y) (add y y))
"""


def test_a_session(tmp_path):
    (tmp_path / "é lib.ks").write_text("; Doubles.\n(def twice Integer (n : Integer) (mul n 2))\n")
    (tmp_path / "a.rules").write_bytes(("\ufeff" + RULES.replace("\n", "\r\n")).encode())
    plugin = HERE / "../../tools/editors/neovim"
    command = ["nvim", "--headless", "--clean", "-n", "--cmd", f"set runtimepath+={plugin}", "a.rules"]
    script = ["-S", HERE / "neovim_session.lua", "-c", "qall!"]
    subprocess.run(
        ["env", f"XDG_CACHE_HOME={tmp_path}", *command, *script], cwd=tmp_path, check=True, timeout=300
    )
    seen = json.loads((tmp_path / "seen.json").read_text())

    assert seen.get("failure") is None
    assert [title.split(":")[0] for title in seen["results"]] == ["proved", "refuted", "passed"]
    assert seen["refuted"] == ['"wrong"']
    assert seen["mistake"] == ["𝛽"]
    assert seen["hover"] == ["; Doubles.", "(def twice Integer (n : Integer))"]
    assert seen["optimised"][0] == "(add y y)" and ';   "twice"  a.rules:2' in seen["optimised"]
    assert seen["definition"] == ["é lib.ks", [2, 5]]
    assert seen["references"] == 3
    assert seen["outline"] == 3
    assert seen["status"] == 0
    saved = (tmp_path / "a.rules").read_bytes().decode()
    assert saved.startswith("\ufeff") and "\n" not in saved.replace("\r\n", "")
    assert "(z : Integer) (double z) (add z z))" in saved and '(test "adds" (y : Integer) (double y)' in saved
    assert "(def double " in (tmp_path / "é lib.ks").read_text()
