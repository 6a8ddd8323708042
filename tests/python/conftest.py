import importlib
import os
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The folder with the modules of CMakeLists.txt, which are slow to compile."""
    folder = tmp_path_factory.mktemp("my build")
    configure = ["cmake", "-S", Path(__file__).parent, "-B", folder, f"-DPython_EXECUTABLE={sys.executable}"]
    subprocess.run(configure, check=True)
    subprocess.run(["cmake", "--build", folder, "--parallel", "2"], check=True)
    sys.path.insert(0, str(folder))
    return folder


@pytest.fixture(scope="session")
def kernels(built):
    return importlib.import_module("kernels")


@pytest.fixture(scope="session")
def narrow(built):
    return importlib.import_module("linux")


@pytest.fixture
def script(built):
    """Runs code in a Python of its own, which must end well, and gives its output."""

    def run(code):
        environment = {**os.environ, "PYTHONUNBUFFERED": ""}
        command = [sys.executable, "-c", "import kernels\n" + code]
        finished = subprocess.run(
            command, cwd=built, env=environment, capture_output=True, text=True, check=False, timeout=120
        )
        assert (finished.returncode, finished.stderr) == (0, "")
        return finished.stdout

    return run
