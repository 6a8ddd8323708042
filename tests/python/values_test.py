"""What passes between Python and a module."""

import array
import gc
import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize

MODULUS = 2**64 - 2**32 + 1
MATRIX = np.arange(12.0).reshape(3, 4)


def test_an_array_goes_in_without_a_copy(kernels, narrow, tmp_path):
    np.save(tmp_path / "matrix.npy", MATRIX)
    for given in MATRIX, MATRIX[1:], np.load(tmp_path / "matrix.npy", mmap_mode="r"):
        assert kernels.place(given) == given.ctypes.data
    floats = np.ones(5, np.float32)
    assert narrow.place(floats) == floats.ctypes.data


def test_a_result_comes_out_without_a_copy(kernels):
    address, made = kernels.made(1000)
    assert made.ctypes.data == address
    tail = made[-2:]
    del made
    gc.collect()
    kernels.twice(1000)
    assert tail.tolist() == [998, 999]


def test_an_argument_is_neither_changed_nor_kept(kernels):
    given = np.ones(3)
    references = sys.getrefcount(given)
    results = [
        kernels.cleared(given, 1),
        kernels.rows([given])[0],
        kernels.applied(lambda v, n: given, given),
    ]
    assert given.tolist() == [1, 1, 1]
    assert sys.getrefcount(given) == references
    given[:] = 7
    assert [result.tolist() for result in results] == [[1, 0, 1], [1, 1, 1], [1, 1, 1]]


def test_writing_to_a_result_changes_nothing_else(kernels):
    first, second = kernels.twice(2)
    first[0] = kernels.constant()[0] = kernels.matrix(MATRIX)[0, 0] = 9
    assert (second[0], kernels.constant()[0], MATRIX[0, 0]) == (1, 1, 0)


@pytest.mark.parametrize(
    "given",
    [
        MATRIX.T,
        MATRIX[::-1, ::2],
        np.broadcast_to(MATRIX[1], (2, 4)),
        np.frombuffer(b"\0" + MATRIX.tobytes(), offset=1).reshape(3, 4),
        *(MATRIX.astype(kind) for kind in [">f8", "f2", "f4", "g", "i1", ">i4", "u8", "?", "O"]),
        MATRIX.T.astype("i4"),
        MATRIX.tolist(),
        list(MATRIX),
        [[1, 2.5], (True, np.float32(4))],
        np.array([[np.nan, -np.inf]], "f4"),
        np.zeros((0, 3)),
        np.zeros((3, 0)),
    ],
)
def test_other_layouts_and_types_are_converted(kernels, given):
    assert_array_equal(kernels.matrix(given), np.array(given, float), strict=True)


def test_each_type_goes_both_ways(kernels):
    limits = [-(2**63), 2**63 - 1]
    assert_array_equal(kernels.integers(limits), np.array(limits), strict=True)
    assert (
        kernels.integers(range(3)).tolist()
        == kernels.integers(array.array("h", [0, 1, 2])).tolist()
        == [0, 1, 2]
    )
    assert kernels.integers([]).shape == (0,)
    assert kernels.flags(np.array([0, 1, 2], "u1").view(bool)).tolist() == [True, False, False]
    assert_array_equal(kernels.felts([1, MODULUS - 2]), np.array([MODULUS - 1, 2], "u8"), strict=True)
    assert_array_equal(kernels.scalar(2**70), np.array(2.0**70), strict=True)
    assert [row.tolist() for row in kernels.rows([[1], [], np.ones(2)])] == [[1], [], [1, 1]]
    assert_array_equal(kernels.rows(MATRIX.T), MATRIX.T)
    assert kernels.mixed(("é\0!", np.True_, np.uint8(3), ())) == ("é\0!", True, 3, ())
    assert kernels.mixed([None, False, 0, []]) == (None, False, 0, ())
    assert kernels.unboxed(kernels.boxed(5)) == 5


def test_floats_are_rounded_to_32_bits_but_stay_finite(narrow):
    given = np.linspace(0, 1, 100_001)
    wanted = np.float32(0.1) * given.astype("f4") + np.float32(2)
    assert_array_equal(narrow.scaled((0.1, 2), given), wanted, strict=True)
    with pytest.raises(TypeError, match=r"argument v: float32 cannot hold 1e\+300"):
        narrow.scaled((1, 0), np.array([1e300]))


@pytest.mark.parametrize(
    "name, given, message",
    [
        ("matrix", np.ones(3), "m: expected a 2-D array of float64, got a 1-D array of float64"),
        ("matrix", MATRIX * 1j, "got a 2-D array of complex128"),
        ("matrix", np.array([["1"]]), "got a 2-D array of <U1"),
        ("matrix", np.ma.masked_less(MATRIX, 2), "m: expected an array or a list, got MaskedArray"),
        ("matrix", None, "expected an array or a list, got NoneType"),
        ("matrix", [[1, 2], [3]], "rows 0 and 1 differ in size"),
        ("matrix", [[1, 2], [3, "4"]], "m[1][1]: expected float64, got str"),
        ("matrix", np.array([[2**53 + 1]]), "float64 cannot hold 9007199254740993"),
        ("matrix", [[10**400]], "float64 cannot hold 1000"),
        ("matrix", np.array([[np.longdouble("1e400")]]), "float64 cannot hold"),
        ("integers", np.ones(2), "expected a 1-D array of int64, got a 1-D array of float64"),
        ("integers", [1.5], "v[0]: expected int64, got float"),
        ("integers", [2**63], "int64 cannot hold 9223372036854775808"),
        ("integers", np.array([2**64 - 1], "u8"), "int64 cannot hold 18446744073709551615"),
        ("flags", [2], "expected bool, got int"),
        ("felts", [-1], "Felt cannot hold -1"),
        ("felts", np.array([MODULUS], "u8"), f"Felt cannot hold {MODULUS}"),
        ("mixed", (None, True), "expected a tuple of 4, got tuple of 2"),
        ("unboxed", 5, "expected a handle"),
    ],
)
def test_what_does_not_fit_is_refused(kernels, name, given, message):
    with pytest.raises(TypeError) as refusal:
        getattr(kernels, name)(given)
    assert message in str(refusal.value)


def test_scipy_finds_a_minimum_with_a_derived_gradient(kernels):
    start = np.linspace(-1, 2, 6)
    assert_allclose(kernels.rev_of_rosenbrock(start, 1), optimize.rosen_der(start))
    best = optimize.minimize(kernels.rosenbrock, start, jac=lambda x: kernels.rev_of_rosenbrock(x, 1))
    assert_allclose(best.x, 1, atol=1e-5)
