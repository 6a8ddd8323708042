"""`rewrite fmt` on copies of the project's own files."""

import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
TOKEN = re.compile(r'#\||;[^\n]*|"(?:\\\s+\\|\\\^\\|\\.|[^"\\])*"|[()\[\]]|[^\s()\[\]";#]+')
COMMENT_MARK = re.compile(r"#\||\|#")


def run(*arguments, folder=None):
    return subprocess.run(["rewrite", *arguments], cwd=folder, capture_output=True, check=False)


def sources_in(folder):
    return sorted(path for path in folder.rglob("*") if path.suffix in (".ks", ".kso", ".rules"))


def tokens_of(text):
    """Each token or comment, with the white space before it."""
    end = 0
    while token := TOKEN.search(text, end):
        gap, end, depth = text[end : token.start()], token.end(), int(token[0] == "#|")
        while depth:
            mark = COMMENT_MARK.search(text, end)
            end, depth = mark.end(), depth + (1 if mark[0] == "#|" else -1)
        yield gap, text[token.start() : end].rstrip()


def is_comment(token):
    return token.startswith((";", "#|"))


def contents(text):
    tokens = [token for _, token in tokens_of(text)]
    return [token for token in tokens if not is_comment(token)], list(filter(is_comment, tokens))


def squeezed(text):
    """Each declaration on one line, as far as its comments allow."""
    pieces, depth, previous = [], 0, ""
    for gap, token in tokens_of(text):
        pieces += [gap if depth == 0 or is_comment(previous) or is_comment(token) else " ", token]
        depth += (token in ("(", "[")) - (token in (")", "]"))
        previous = token
    return "".join(pieces)


def in_parallel(function, items):
    with ThreadPoolExecutor(2) as pool:
        return list(pool.map(function, items))


class Copies:
    """Two copies of some folders. The files that parse are squeezed in the one, and formatted in the other."""

    def __init__(self, folders, scratch):
        self.squeezed, self.formatted = scratch / "squeezed", scratch / "formatted"
        for folder in folders:
            for copy in (self.squeezed, self.formatted):
                shutil.copytree(folder, copy / folder.name, copy_function=shutil.copyfile)
        names = [path.relative_to(self.formatted) for path in sources_in(self.formatted)]
        errors = run("fmt", *names, folder=self.formatted).stderr.decode(errors="replace")
        malformed = set(re.findall(r"^(\S+):\d+:\d+: error", errors, re.MULTILINE))
        self.texts = {
            name: (self.squeezed / name).read_text("utf-8-sig")
            for name in names
            if str(name) not in malformed
        }
        for name, text in self.texts.items():
            (self.squeezed / name).write_text(squeezed(text))


@pytest.fixture(scope="module")
def copies(tmp_path_factory):
    folders = [ROOT / name for name in ("docs", "rules", "tests", "tools")]
    copies = Copies(folders, tmp_path_factory.mktemp("copies"))
    assert len(copies.texts) > 200
    return copies


def test_a_formatted_file_formats_to_the_same_bytes(copies):
    done = run("fmt", "--check", *copies.texts, folder=copies.formatted)
    assert (done.returncode, done.stderr) == (0, b"")


def test_tokens_and_comments_are_kept(copies):
    for name, text in copies.texts.items():
        assert contents((copies.formatted / name).read_text()) == contents(text), name


def test_the_layout_does_not_depend_on_the_one_before(copies):
    outputs = in_parallel(
        lambda name: subprocess.check_output(
            ["rewrite", "fmt", "-"], input=(copies.squeezed / name).read_bytes()
        ),
        copies.texts,
    )
    for name, output in zip(copies.texts, outputs, strict=True):
        assert output == (copies.formatted / name).read_bytes(), name


def test_opt_gives_the_same_output(copies):
    def outcomes(name):
        folders = (copies.squeezed, copies.formatted)
        runs = [run("opt", name, "--rules-dir", "rules", folder=folder) for folder in folders]
        return [(done.returncode, done.stdout) for done in runs]

    # Those are written to run into a limit, which is slow.
    names = [name for name in copies.texts if name.stem != "endless"]
    results = in_parallel(outcomes, names)
    for name, (before, after) in zip(names, results, strict=True):
        assert before == after, name
    assert sum(b"(def " in output for (_, output), _ in results) > len(results) / 2


def test_the_project_is_formatted(copies):
    names = [name for name in copies.texts if not name.is_relative_to("tests/compatibility")]
    done = run("fmt", "--check", *names, folder=ROOT)
    assert done.returncode == 0, done.stderr.decode()
