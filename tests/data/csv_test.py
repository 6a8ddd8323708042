import io

import numpy as np
import pytest
from numpy.testing import assert_array_equal

MATRIX = "(Tensor 2 Float)"
VECTOR = "(Vec Float)"


@pytest.mark.parametrize(
    "text",
    [
        "1.5,-2\n30,0.25\n",
        "x,y\n1.5,-2\n30,0.25",
        "\ufeffx,y\r\n1.5,-2\r\n30,0.25\r\n,\r\n\r\n",
        "\ufeff1.5,-2\r30,0.25\r",
        "x;y\n1,5;-2\n30;0,25\n",
        "sep=;\nx;y\n1.5;-2\n30;.25\n",
        "x\ty\n1,5\t-2\n30\t0,25\n",
        '"x, in ""m""","y;\nin s"\n"1,5","-2"\n"30","0,25"\n',
        "Trial 4; second day\nx,y\n1.5,-2\n30,0.25\n",
        "Trial 4, second day\n\nx,y\n1.5,-2\n30,0.25\n",
        "2024 results;\n;\nx;y\n1,5;-2\n30;0,25\n",
        "<x> (m),>LOD count\n1.5,-2\n30,0.25\n",
        "Nd,Na\n1.5,-2\n30,0.25\n",
        "Results\n1.5,-2\n30,0.25\n",
        "# made by hand, in May\n# x,y\n 1.5 , -2\n\n+3e1,\t2.5E-1\n",
        ",,,\n,x,y,\n,1.5,-2,\n,30,0.25,\n",
        "T in \N{DEGREE SIGN}C,y\n1.5,-2\n30,0.25\n".encode("latin-1"),
    ],
)
def test_one_matrix_as_people_save_it(bench, text):
    assert_array_equal(bench.echo(MATRIX, "A.CSV", text), [[1.5, -2], [30, 0.25]])


@pytest.mark.parametrize(
    ("type_", "text", "expected"),
    [
        (VECTOR, "x\n1\n2.5\n\n", [1, 2.5]),
        (VECTOR, "Title\n\nx\n1\n2.5\n", [1, 2.5]),
        (VECTOR, "sep=,\nx\n1\n2.5\n", [1, 2.5]),
        (VECTOR, "sep=;\nx\n1\n2,5\n", [1, 2.5]),
        (VECTOR, ";x\n;1\n;2,5\n", [1, 2.5]),
        (VECTOR, "1,5\t\r\n2,5\t\r\n", [1.5, 2.5]),
        (VECTOR, "1,2.5,3\n", [1, 2.5, 3]),
        (VECTOR, 'x\n"1,5"\n"1,234"\n', [1.5, 1.234]),
        (VECTOR, "nan\n-inf\nInf\n100000000000000000000\n", [np.nan, -np.inf, np.inf, 1e20]),
        (VECTOR, "\n", np.zeros(0)),
        (MATRIX, "1,234;2,500\n", [[1.234, 2.5]]),
        ("Float", "x\n4\n", 4.0),
        ("(Vec Integer)", "9223372036854775807\n-3.0\n1e6\n", [2**63 - 1, -3, 10**6]),
        ("(Vec Bool)", "TRUE\nfalse\n1\n0\n", [True, False, True, False]),
    ],
)
def test_fitting_types(bench, type_, text, expected):
    assert_array_equal(bench.echo(type_, "a.csv", text), np.array(expected), strict=True)


@pytest.mark.parametrize(("dtype", "options"), [("f8", []), ("f4", ["--float", "32"])])
def test_floats_go_both_ways_exactly(bench, dtype, options):
    array = np.frombuffer(np.random.default_rng(1).bytes(24000), dtype).reshape(-1, 3)
    text = io.StringIO()
    np.savetxt(text, array, delimiter=",", header="a,b,c")
    assert_array_equal(bench.echo(MATRIX, "a.csv", text.getvalue(), *options), array, strict=True)
    program = f"(def f {MATRIX} (x : {MATRIX}) x)"
    assert bench.run(program, ["@out.npy"], "-o", "b.csv", *options).returncode == 0
    assert_array_equal(np.loadtxt(bench.folder / "b.csv", dtype, delimiter=","), array, strict=True)


def test_columns_of_different_types(bench):
    rows = "(Vec (Tuple Integer Float Bool))"
    argument = bench.write("a.csv", "n;x;ok\n1;2;TRUE\n-3;0,5;FALSE\n")
    assert bench.run(f"(def f {rows} (x : {rows}) x)", [argument], "-o", "B.Csv").returncode == 0
    assert (bench.folder / "B.Csv").read_text() == "1,2.0,1\n-3,0.5,0\n"


@pytest.mark.parametrize(("type_", "text"), [(VECTOR, "1,5\n"), (MATRIX, "1,5\r\n2,5\r\n")])
def test_two_columns_that_may_be_one_are_reported(bench, type_, text):
    done = bench.run(f"(def f Float (v : {type_}) (sum v))", [bench.write("a.csv", text)])
    assert "row 1 is read as two numbers, but may be one with a decimal comma" in done.stderr


def test_a_title_that_may_be_a_header_is_reported(bench):
    done = bench.run(
        "(def f Float (v : Vec Float) (sum v))", [bench.write("a.csv", "Rain in May\nmm\n1\n2\n")]
    )
    assert (done.returncode, done.stdout) == (0, "3.0\n")
    assert "row 2 is taken for the header, and row 1 for a title" in done.stderr


@pytest.mark.parametrize(
    ("type_", "text", "cause"),
    [
        # A row that may be data is not taken for a header.
        (MATRIX, "1,x\n3,4\n", "row 1, column 2: `x` is not a number"),
        (MATRIX, "NA,NA\n3,4\n", "row 1, column 1: `NA` is not a number"),
        (MATRIX, "x,y\nlost,lost\n3,4\n", "row 2, column 1: `lost` is not a number"),
        (MATRIX, "1\n3,4\n5,6\n", "row 2 has 2 cells, but row 1 has 1"),
        (MATRIX, ",2\n3,4\n", "row 1, column 1: the cell is empty"),
        (VECTOR, "1.5x\n2\n", "row 1, column 1: `1.5x` is not a number"),
        (VECTOR, "$3\n2\n", "row 1, column 1: `$3` is not a number"),
        (VECTOR, "\N{INDIAN RUPEE SIGN}3\n2\n", "row 1, column 1: `"),
        (VECTOR, "<LOD\n2\n", "row 1, column 1: `<LOD` is not a number"),
        (VECTOR, "<LOD (0.5)\n2\n", "row 1, column 1: `<LOD (0.5)` is not a number"),
        (MATRIX, "< LOD,> ULOQ\n2,3\n", "row 1, column 1: `< LOD` is not a number"),
        (VECTOR, "\N{LESS-THAN OR EQUAL TO}0.5\n2\n", "row 1, column 1: `"),
        (VECTOR, "nd\n2\n", "row 1, column 1: `nd` is not a number"),
        (VECTOR, "n.d.\n2\n", "row 1, column 1: `n.d.` is not a number"),
        (MATRIX, "1.0e+00 2.0e+00\n3.0e+00 4.0e+00\n", "with `,`, `;` or tabs between cells"),
        (VECTOR, "#NV\n2\n", "row 1, column 1: `#NV` is not a number"),
        (VECTOR, "x\nabc\n2\n", "row 2, column 1: `abc` is not a number"),
        (VECTOR, "x\n#DIV/0!\n2\n", "row 2, column 1: `#DIV/0!` is not a number"),
        # Nor is one of missing values skipped.
        (VECTOR, "1\n\n2\n", "row 2 is empty"),
        (VECTOR, 'x\n""\n2\n', "row 2 is empty"),
        (MATRIX, "1,2\n,\n3,4\n", "row 2 is empty"),
        (MATRIX, "1,2\n3,\n", "row 2, column 2: the cell is empty; write nan"),
        (MATRIX, "1,2\n3,4\nTotal,6\n", "a.csv:3:1: error: row 3, column 1: `Total` is not a number"),
        (MATRIX, "1;2\n3;4\n5", "row 3 has 1 cell, but row 1 has 2"),
        (
            MATRIX,
            ",x,y\n0,1,2\n",
            "row 1, column 1: the cell is empty, so the column may only number the rows",
        ),
        (
            MATRIX,
            "x,y\n1,5,2\n",
            "row 2 has 3 cells, but row 1 has 2; a number with a comma in it must be quoted",
        ),
        (MATRIX, '1,2\n3,"4', "row 2, column 2: the quote is never closed"),
        (MATRIX, '1,2\n3"",4\n', "row 2, column 1: a quote is out of place"),
        (MATRIX, b"1,2\n3,4\xb5\n", "row 2, column 2: the cell is not a number"),
        (MATRIX, "", "a.csv is empty"),
        (MATRIX, "1,2\n".encode("utf-16"), "save it as CSV in UTF-8"),
        # Numbers that could be read in two ways.
        (VECTOR, "price\n1,5\n", "row 2 may be two numbers, or one with a decimal comma"),
        (VECTOR, "1,5\n2,5\n", "2 rows of 2 columns; a number with a decimal comma must be quoted"),
        (VECTOR, '"1,234"\n', "`1,234` is ambiguous"),
        (MATRIX, "1.234;5\n", "`1.234` is ambiguous"),
        (MATRIX, "1.234;5,5\n", "`1.234` has a point, but row 1 has a decimal comma"),
        (MATRIX, "1.234,5;6\n", "without separators of thousands"),
        ("(Vec Integer)", "2.000\n", "`2.000` is ambiguous"),
        # Numbers that would change.
        (VECTOR, "9007199254740993\n", "is not a value that a Float can hold"),
        (VECTOR, "1e999\n", "is not a value that a Float can hold"),
        ("(Vec Integer)", "2.5\n", "is not a value that an Integer can hold"),
        ("(Vec Integer)", "1.00000000000000000001\n", "is not a value that an Integer can hold"),
        ("(Vec Integer)", "9223372036854775808\n", "is not a value that an Integer can hold"),
        ("(Vec Bool)", "2\n", "is not a value that a Bool can hold"),
        ("(Vec (Tuple Float Float))", "1,2,3\n", "it has 1 row of 3 columns"),
        ("(Tensor 3 Float)", "1\n", "more than two dimensions need a .npy"),
    ],
)
def test_refused(bench, type_, text, cause):
    assert cause in bench.refusal(type_, "a.csv", text)
