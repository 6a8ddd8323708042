"""Names, overloads, errors and threads."""

import inspect
import subprocess
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest


def test_any_name_can_be_called(kernels):
    names = ["a_x2Db", "a_b", "lambda_", "lambda__", "Trap_", "größe", "_x5F_name__"]
    assert [getattr(kernels, name)() for name in names] == [1, 2, 3, 4, 5, 6, 7]
    assert (kernels.Py_None(8), kernels.new(), kernels.python()) == (8, 9, 10)
    assert getattr(kernels, "odd\\name??/")() == 11
    assert kernels.__name__ == "kernels"


def test_parameters_have_names(kernels):
    assert kernels.dot_product(my_x=2, lambda_=3) == 6
    assert str(inspect.signature(kernels.cleared)) == "(v, i)"
    assert "cleared(v: Vec Float, i: Integer) -> Vec Float" in kernels.cleared.__doc__
    for positional, named, message in [
        ([[1]], {}, "argument i is missing"),
        ([[1], 0, 0], {}, "too many arguments"),
        ([[1], 0], {"v": [1]}, "argument v is given twice"),
        ([[1]], {"j": 0}, "no parameter is named 'j'"),
    ]:
        with pytest.raises(TypeError, match=message):
            kernels.cleared(*positional, **named)


def test_an_exact_overload_wins(kernels):
    given = [1, 1.0, np.int8(1), np.float32(1), [1]]
    assert [kernels.kind(x) for x in given] == ["Integer", "Float", "Integer", "Float", "Vec Float"]
    with pytest.raises(TypeError, match=r"(?s)no overload fits.*got str, in kind\(x: Integer\)"):
        kernels.kind("1")


def test_a_python_function_can_be_passed(kernels, narrow):
    assert kernels.applied(lambda v, n: v * n, [1, 2]).tolist() == [2, 4]
    assert narrow.tabulate(50_000, float).tolist() == list(range(50_000))
    with pytest.raises(ZeroDivisionError):
        narrow.tabulate(50_000, lambda i: 1 / (i - 40_000))
    with pytest.raises(TypeError, match="the result of .*: expected float32, got str"):
        narrow.tabulate(1, str)


def test_a_trap_is_an_exception(kernels):
    with pytest.raises(kernels.Trap, match=r"^kernels\.ks:\d+:\d+: error: .*out of range") as trap:
        kernels.cleared([1], 1)
    assert str(trap.value).startswith(trap.value.position + ": ")
    assert isinstance(trap.value, RuntimeError)
    with pytest.raises(MemoryError):
        kernels.made(2**60)


def test_deep_recursion_is_an_exception_on_any_stack(script):
    code = """
import threading
def descend(n):
    try:
        print(kernels.depth(n))
    except RecursionError:
        print("too deep")
descend(-1)
descend(1000)
for size, n in (1 << 16, -1), (1 << 28, 1_000_000):
    threading.stack_size(size)
    thread = threading.Thread(target=descend, args=[n])
    thread.start()
    thread.join()
"""
    assert script(code) == "too deep\n1000\ntoo deep\n1000000\n"


def test_output_keeps_its_order(script):
    assert script("print('a'); kernels.say('b'); print('c')") == "a\nb\nc\n"


def test_the_lock_is_released(script):
    code = """
import os, threading
(from_call, to_main), (from_main, to_call) = os.pipe(), os.pipe()
threading.Thread(target=lambda: os.write(to_call, os.read(from_call, 1))).start()
print(kernels.handshake(to_main, from_main))
"""
    assert script(code) == "2\n"


def test_python_may_exit_while_a_daemon_thread_is_in_a_call(script):
    code = """
import os, threading, time
(from_call, to_main), (from_main, to_call) = os.pipe(), os.pipe()
class LetsTheCallEnd:
    def __del__(self, write=os.write, sleep=time.sleep, to_call=to_call):
        write(to_call, b"!")
        sleep(0.3)
        write(1, b"ended")
at_exit = LetsTheCallEnd()
threading.Thread(target=kernels.handshake, args=[to_main, from_main], daemon=True).start()
os.read(from_call, 1)
"""
    assert script(code) == "ended"


def test_threads_may_call_at_once(kernels):
    shared = np.ones(2000)

    def call(i):
        try:
            return kernels.cleared(shared, i) @ kernels.made(2000)[1]
        except kernels.Trap:
            return None

    with ThreadPoolExecutor(8) as threads:
        results = list(threads.map(call, range(2200)))
    assert results == [sum(range(2000)) - i for i in range(2000)] + [None] * 200


def emit(*options):
    program = "(def f Integer () 1) (def g Bool (o : Optional (Optional Integer)) (is_missing o))"
    return subprocess.run(
        ["rewrite", "emit", "-", *options], input=program, capture_output=True, text=True, check=False
    )


@pytest.mark.parametrize("name", ["my-module", "a.b", "1st", "class", "m, x) {} //"])
def test_a_name_that_python_cannot_import_is_refused(name):
    finished = emit("--python", name)
    assert finished.returncode != 0
    assert "cannot be the name of a Python module" in finished.stderr


def test_what_python_cannot_call_is_left_out():
    left_out, asked_for = emit("--python", "m"), emit("--python", "m", "--export", "g")
    assert (left_out.returncode, asked_for.returncode) == (0, 1)
    assert 'define("f"' in left_out.stdout and 'define("g"' not in left_out.stdout
    assert "1:22: warning: `g` cannot be in a Python module" in left_out.stderr
    assert "1:22: error: `g` cannot be in a Python module" in asked_for.stderr
    assert "cannot be a program as well" in emit("--python", "m", "--main").stderr


def test_a_source_of_the_target_defines_an_edef(narrow):
    assert narrow.ramp_down(3).tolist() == [0.5, -0.5, -1.5]
    with pytest.raises(narrow.Trap, match="negative"):
        narrow.ramp_down(-1)


def test_a_module_with_no_build_type_is_optimised(narrow):
    assert narrow.was_optimised()
