import subprocess

import numpy as np
import pytest


class Workbench:
    """Runs `rewrite` in a scratch folder."""

    def __init__(self, folder):
        self.folder = folder

    def write(self, name, content):
        """Saves an array, a text or bytes, and gives the argument that names the file."""
        path = self.folder / name
        if isinstance(content, str | bytes):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        else:
            with path.open("wb") as file:
                np.save(file, content)
        return f"@{name}"

    def run(self, program, arguments, *options, command="run", entry="f"):
        self.write("f.ks", program)
        words = ["rewrite", command, "f.ks", *(["--entry", entry] if entry else []), *options]
        words += [word for argument in arguments for word in ("--arg", argument)]
        return subprocess.run(words, cwd=self.folder, capture_output=True, errors="replace", check=False)

    def result(self, program, arguments, *options, entry="f"):
        done = self.run(program, arguments, "-o", "out.npy", *options, entry=entry)
        assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
        return np.load(self.folder / "out.npy")

    def error(self, program, arguments, *options, status=1, output="out.npy"):
        """The message of a run that must fail, and leave the folder as it was."""
        self.write(output, "earlier")
        before = {*self.folder.iterdir(), self.folder / "f.ks"}
        done = self.run(program, arguments, "-o", output, *options)
        assert done.returncode == status, done.stderr
        assert (self.folder / output).read_text() == "earlier"
        assert set(self.folder.iterdir()) == before
        return done.stderr

    def echo(self, type_, name, content, *options):
        """What a parameter of that type receives from the file."""
        return self.result(identity(type_), [self.write(name, content)], "-O0", *options)

    def refusal(self, type_, name, content, *options):
        return self.error(identity(type_), [self.write(name, content)], "-O0", *options)


def identity(type_):
    return f"(def f {type_} (x : {type_}) x)"


@pytest.fixture
def bench(tmp_path):
    return Workbench(tmp_path)
