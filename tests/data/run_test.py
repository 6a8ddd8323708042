"""How files meet the entry's parameters and result, in the interpreter and in a compiled program."""

import os
import subprocess

import numpy as np
import pytest
from numpy.testing import assert_array_equal

both_ways = pytest.mark.parametrize("way", [[], ["--native"]], ids=["interpreted", "native"])
TOTAL = "(def f Float (v : Vec Float) (sum v))"


@both_ways
def test_files_and_expressions_together(bench, way):
    program = """
      (def f (Tensor 2 Float) ((m : Tensor 2 Float) (k : Float) (shifts : Vec Float))
        (build (size m) (lam (ij : Tuple Integer Integer)
          (add (mul k (index ij m)) (index (get$2$2 ij) shifts)))))"""
    matrix = np.asfortranarray(np.random.default_rng(1).random((300_000, 2)))
    arguments = [bench.write("m.npy", matrix), "(add 1.0 1.0)", bench.write("s.csv", "s\n0.5\n-1\n")]
    assert_array_equal(bench.result(program, arguments, *way), 2 * matrix + [0.5, -1], strict=True)


@pytest.mark.parametrize("way", [[], ["--native", "--args", "one"], ["--native", "--args", "flat"]])
def test_nested_tensors_and_tuples(bench, way):
    program = """
      (def f (Vec (Tuple Bool Float Integer))
             ((rows : Vec (Tuple Bool Float)) (pair : Tuple Integer Felt) (m : Vec (Vec Integer)))
        (assert (eq (get$2$2 pair) (felt 7))
          (build (size rows) (lam (i : Integer)
            (let ((ok x) (index i rows)) (tuple ok x (mul (get$1$2 pair) (sum (index i m)))))))))"""
    rows = bench.write("rows.csv", "TRUE,0.1\nFALSE,2\n")
    arguments = [
        rows,
        bench.write("pair.csv", "10,7"),
        bench.write("m.npy", np.arange(6, dtype="i2").reshape(2, 3)),
    ]
    done = bench.run(program, arguments, "-o", "out.csv", "--float", "32", *way)
    assert done.returncode == 0, done.stderr
    assert (bench.folder / "out.csv").read_text() == "1,0.1,30\n0,2.0,120\n"


@pytest.mark.parametrize("way", [[], ["-O0"]], ids=["optimised", "as written"])
@pytest.mark.parametrize(
    ("cell", "dtype", "one", "options"),
    [
        ("Float", "f8", "1.0", []),
        ("Float", "f4", "1.0", ["--float", "32"]),
        ("Integer", "i8", "1", []),
        ("Felt", "u8", "(felt 1)", []),
        ("Bool", "?", "true", []),
    ],
)
def test_changing_a_row_of_a_file_leaves_the_others(bench, way, cell, dtype, one, options):
    program = f"""
      (def f (Vec (Vec {cell})) (m : Vec (Vec {cell}))
        (let (top (index 0 m))
          (Vec_init (set 0 {one} top) top (index 1 m) (append (take 2 top) (Vec_init {one})))))"""
    matrix = np.array([[0, 2, 0], [3, 0, 5]], dtype)
    expected = np.array([[1, 2, 0], [0, 2, 0], [3, 0, 5], [0, 2, 1]], dtype)
    result = bench.result(program, [bench.write("m.npy", matrix)], *way, *options)
    assert_array_equal(result, expected, strict=True)


def test_the_compiler_sees_no_data(bench, monkeypatch):
    bench.write(
        "compiler", '#!/bin/sh\nfor word; do case $word in *.cpp) cksum <"$word";; esac; done\nexit 1\n'
    )
    (bench.folder / "compiler").chmod(0o755)
    monkeypatch.setenv("CXX", "./compiler")
    sums = {bench.run(TOTAL, [bench.write("a.npy", np.arange(n))], "--native").stdout for n in (1.0, 999.0)}
    assert len(sums) == 1
    assert sums != {""}
    message = bench.run(TOTAL, ["@a.npy"], "--main", command="emit").stderr
    assert "the data of a.npy is not written into C++" in message


@both_ways
def test_a_library_function_takes_the_natural_type(bench, way):
    done = bench.run("", [bench.write("a.npy", np.arange(5, dtype="u1"))], *way, entry="sum")
    assert (done.returncode, done.stdout) == (0, "10\n")


def test_overloads(bench):
    program = """
      (def f Integer (v : Vec Integer) 1)
      (def f Integer (v : Vec Float) 2)
      (def f Integer (v : Tensor 2 Float) 3)
      (def f Integer ((v : Vec Integer) (b : Bool)) 4)
      (def f Integer ((v : Vec Float) (x : Float)) 5)"""
    integers = bench.write("a.npy", np.arange(2))
    column = bench.write("a.csv", "1\n2\n")
    calls = [[integers], [column], [bench.write("b.csv", "1;2\n3;4\n")], [column, "true"], [integers, "1.0"]]
    assert [bench.result(program, arguments) for arguments in calls] == [1, 2, 3, 4, 5]


def test_a_derivative(bench):
    program = "(def f Float (v : Vec Float) (sum (map (lam (x : Float) (mul x x)) v)))"
    arguments = [bench.write("a.npy", np.array([1.0, -2.5])), "1.0"]
    assert_array_equal(bench.result(program, arguments, entry="[rev f]"), [2, -5])


@both_ways
def test_a_trap_leaves_the_output(bench, way):
    program = "(def f Float (v : Vec Float) (index 3 v))"
    assert "out of range" in bench.error(program, [bench.write("a.npy", np.zeros(3))], *way, status=3)


@both_ways
def test_a_ragged_result_is_refused(bench, way):
    program = "(def f (Vec (Vec Float)) (n : Integer) (Vec_init (constVec n 1.0) (constVec 3 1.0)))"
    assert "one row has the size 900000, and a later one 3" in bench.error(program, ["900000"], *way)


@both_ways
def test_what_is_printed_stays_out_of_the_file(bench, way):
    program = '(def f (Vec (Vec Integer)) () (let (p (print "hello")) (constVec 2 (Vec_init 1 2 3))))'
    assert bench.run(program, [], "-o", "out.npy", *way).stdout == "hello"
    assert_array_equal(np.load(bench.folder / "out.npy"), [[1, 2, 3], [1, 2, 3]])


@pytest.mark.parametrize(
    ("result", "value", "output", "cause"),
    [
        ("String", '"a"', "out.csv", "cannot write a result of type String as .csv"),
        ("(Tuple Integer Float)", "(tuple 1 2.0)", "out.npy", "columns of different types need a .csv"),
        (
            "(Tensor 3 Float)",
            "(constVec (tuple 1 1 1) 0.0)",
            "out.csv",
            "more than two dimensions need a .npy",
        ),
    ],
)
def test_a_result_that_the_file_cannot_hold(bench, result, value, output, cause):
    assert cause in bench.error(f"(def f {result} () {value})", [], output=output)


def test_without_an_entry_a_csv_is_what_main_prints(bench):
    program = '(def main Integer () (print "a,b\\n"))'
    assert bench.run(program, [], "-o", "out.csv", entry=None).returncode == 0
    assert (bench.folder / "out.csv").read_text() == "a,b\n"
    assert "name the function that gives it" in bench.run(program, [], "-o", "out.npy", entry=None).stderr


@pytest.mark.parametrize(("name", "content"), [("a.npy", np.ones(2)), ("a.csv", "1\n1\n")])
def test_an_input_is_not_written_over(bench, name, content):
    argument = bench.write(name, content)
    assert "which is an input" in bench.run(TOTAL, [argument], "-o", name).stderr
    assert bench.result(TOTAL, [argument]) == 2


def test_a_missing_file(bench):
    assert "cannot read none.npy: No such file" in bench.error(TOTAL, ["@none.npy"])


def test_a_mistake_in_the_program_comes_before_one_in_its_data(bench):
    message = bench.error("(def f Float (v : Vec Float) v)", ["@absent.npy"])
    assert "f.ks:1:" in message
    assert "absent.npy" not in message


@pytest.mark.parametrize(
    ("program", "first"),
    [("(def", "1.0"), (TOTAL, "(add"), (TOTAL, "@absent.csv")],
    ids=["program", "expression", "file"],
)
def test_a_mistake_is_reported_without_waiting_for_a_pipe(bench, program, first):
    os.mkfifo(bench.folder / "silent.csv")
    assert "error: " in bench.error(program, [first, "@silent.csv"])


@pytest.mark.parametrize(
    ("piped", "inputs"), [("total.ks", "-"), ("own.toml", "total.ks --pipeline /dev/stdin")]
)
def test_data_is_read_after_an_input_that_comes_through_a_pipe(bench, piped, inputs):
    bench.write("total.ks", TOTAL)
    bench.write("own.toml", 'extends = "default"\n')
    bench.write("late.csv", "1\n")
    script = f"(sleep 0.2; echo 7 >late.csv; cat {piped}) | rewrite run {inputs} --entry f --arg @late.csv"
    assert subprocess.check_output(script, shell=True, cwd=bench.folder, text=True) == "7.0\n"


def test_tap(bench):
    done = bench.run(TOTAL, [bench.write("a.csv", "1000.25\n234\n")], command="tap")
    assert done.returncode == 0
    assert "1234.25" in done.stdout
