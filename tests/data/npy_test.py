import io

import numpy as np
import pytest
from numpy.testing import assert_array_equal


def saved(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, array, version)
    return file.getvalue()


def with_header(text, elements=b""):
    return b"\x93NUMPY\x01\x00" + len(text).to_bytes(2, "little") + text.encode() + elements


def claiming(shape):
    return with_header(f"{{'descr': '<f8', 'fortran_order': False, 'shape': {shape}, }}\n", bytes(8))


@pytest.mark.parametrize("dtype", ["i1", "u1", "<i2", ">u2", ">i4", "<u4", "<i8", ">i8", ">u8"])
def test_integers_keep_their_extremes(bench, dtype):
    limits = np.iinfo(dtype)
    array = np.array([limits.min, 0, 1, min(limits.max, 2**63 - 1)], dtype)
    assert_array_equal(bench.echo("(Vec Integer)", "a.npy", array), array.astype("i8"), strict=True)


@pytest.mark.parametrize("dtype", [">f2", "<f4", ">f4", "<f8", ">f8"])
def test_floats_keep_their_extremes(bench, dtype):
    limits = np.finfo(dtype)
    array = np.array([0.1, -0.0, limits.max, limits.smallest_subnormal, -np.inf, np.nan], dtype)
    assert bench.echo("(Vec Float)", "a.npy", array).tobytes() == array.astype("f8").tobytes()


def test_every_float16(bench):
    array = np.arange(2**16, dtype="u2").view("f2")
    assert_array_equal(bench.echo("(Vec Float)", "a.npy", array), array)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("shape", [(), (0,), (3, 0), (0, 3), (33, 70), (2, 3, 4, 5)])
def test_shapes_and_orders(bench, shape, order):
    array = np.array(np.random.default_rng(1).random(shape), order=order)
    assert_array_equal(bench.echo(f"(Tensor {len(shape)} Float)", "a.npy", array), array, strict=True)


@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_versions_give_the_bytes_that_numpy_writes(bench, version):
    array = np.arange(6.0).reshape(2, 3)
    bench.echo("(Tensor 2 Float)", "A.NPY", saved(array, version))
    assert (bench.folder / "out.npy").read_bytes() == saved(array)


@pytest.mark.parametrize(
    ("type_", "array", "dtype"),
    [
        ("Float", np.float32(2.5), "f8"),
        ("(Vec Bool)", np.array([True, False]), "?"),
        ("(Vec Integer)", np.array([True, False]), "i8"),
        ("(Vec Float)", np.array([-3, 2**60]), "f8"),
        ("(Vec Felt)", np.array([0, 2**64 - 2**32], "u8"), "u8"),
        ("(Tuple Float Float)", np.array([1.0, 2.0]), "f8"),
        ("(Vec (Tuple Integer Integer))", np.arange(6).reshape(2, 3).T, "i8"),
        ("(Vec (Tensor 2 Integer))", np.arange(24).reshape(2, 3, 4), "i8"),
    ],
)
def test_fitting_types(bench, type_, array, dtype):
    assert_array_equal(bench.echo(type_, "a.npy", array), array.astype(dtype), strict=True)


def test_single_precision_takes_only_what_it_holds(bench):
    array = np.array([0.1, 3e38], "f4")
    assert_array_equal(bench.echo("(Vec Float)", "a.npy", array, "--float", "32"), array, strict=True)
    message = bench.refusal("(Vec Float)", "a.npy", np.array([0.5, 0.1]), "--float", "32")
    assert "a.npy has 0.1 at [1], which a Float of 32 bits cannot hold" in message


@pytest.mark.parametrize(
    ("type_", "array", "cause"),
    [
        ("(Vec Float)", np.zeros((2, 3)), "its shape (2, 3) has 2 dimensions, not 1"),
        ("(Vec (Tuple Float Float))", np.zeros((2, 3)), "its shape (2, 3) does not end in 2"),
        ("(Vec Integer)", np.zeros(2), "it holds float64, which is not an Integer"),
        ("(Vec Bool)", np.zeros(2, "u1"), "it holds uint8, which is not a Bool"),
        ("(Vec String)", np.zeros(2), "a file holds a number or Bool"),
        ("(Vec Integer)", np.array([2**63], "u8"), "has 9223372036854775808 at [0], which an Integer cannot"),
        ("(Tensor 2 Float)", np.array([[0, 0], [2**53 + 1, 0]], order="F"), "has 9007199254740993 at [1, 0]"),
        ("(Vec Float)", np.array([2**63 - 1]), "which a Float cannot hold"),
        ("(Vec Felt)", np.array([-1]), "which a Felt cannot hold"),
        ("(Vec Float)", np.zeros(2, "c16"), "holds complex numbers"),
        ("(Vec Float)", np.array(["a"]), "holds strings"),
        ("(Vec Float)", np.array([None]), "holds Python objects"),
        ("(Vec Float)", np.zeros(2, [("x", "f8")]), "holds records with named fields"),
    ],
)
def test_wrong_shape_or_type(bench, type_, array, cause):
    assert cause in bench.refusal(type_, "a.npy", array)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "a.npy is empty"),
        (b"1,2\n", "is not a NumPy file"),
        (b"PK\x03\x04", "is a zip archive"),
        (b"\x93NUMPY\x04\x00", "version 4.0"),
        (b"\x93NUMPY\x02\x00\xff\xff\xff\xff{", "is cut off in its header"),
        *[(saved(np.zeros(3))[:length], "is cut off in its header") for length in (3, 7, 9, 127)],
        (saved(np.zeros(3))[:-1], "is cut off: float64 of shape (3,) takes 24 bytes"),
        (saved(np.zeros(3)) * 2, "goes on after its array"),
        (with_header("{'descr': '<f8'}"), "malformed header"),
        (claiming((-1,)), "malformed header"),
        (claiming((10**12,)), "is cut off"),
        (claiming((10**30,)), "which is too large"),
        (claiming((2**32, 2**32)), "which is too large"),
        (claiming((10**12, 0)), "which is too large"),
    ],
)
def test_malformed(bench, content, cause):
    assert cause in bench.refusal("(Vec Float)", "a.npy", content)


def test_file_size_limit(bench):
    assert "--max-file-size" in bench.refusal(
        "(Vec Float)", "a.npy", np.zeros(10**5), "--max-file-size", "500000"
    )
