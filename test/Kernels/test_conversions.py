"""Each conversion of a kernel, against one exact rounding of the value."""

import itertools

import ml_dtypes
import numpy as np
import pytest
from interpreters.floats import narrow
from support import DTYPES, FLOATS, assert_same_bits

import ulpine

# Around the ties and payload boundaries of every narrower type.
LOW_HALVES = [
    0,
    1,
    0xFFF,
    0x1000,
    0x1001,
    0x2000,
    0x3000,
    0x7FFF,
    0x8000,
    0x8001,
    0xFFFF,
]


def check(kernel, x, result):
    with np.errstate(all="ignore"):
        wanted = narrow(x.astype("f8"), np.dtype(FLOATS[result]))
    assert_same_bits(kernel(x), wanted)


def patterns(source):
    """All of a 16-bit type. Otherwise all upper halves, over chosen lower bits."""
    dtype = np.dtype(DTYPES[source])
    if source == "bool":
        return np.array([False, True])
    upper = np.arange(2**16, dtype=f"u{dtype.itemsize}") << 8 * dtype.itemsize - 16
    lower = LOW_HALVES if dtype.itemsize == 4 else [0]
    if source == "f64":
        lower = [(1 << bit) + step for bit in range(48) for step in (-1, 0, 1)]
    return (upper[:, None] | np.array(lower, upper.dtype)).view(dtype).ravel()


@pytest.mark.parametrize("source, result", list(itertools.product(DTYPES, FLOATS)))
def test_each_class_of_input(source, result):
    kernel = ulpine.kernel("copy", inputs=[source], outputs=[result])
    check(kernel, patterns(source), result)


def test_a_nan_stays_one():
    x = np.array([0x7F800001, 0xFF80FFFF], np.uint32).view(np.float32)
    got = ulpine.kernel("copy", outputs=["bf16"])(x)
    assert got.dtype == ml_dtypes.bfloat16
    assert np.isnan(got.astype(np.float32)).all()


@pytest.mark.everything
@pytest.mark.parametrize(
    "source, result", list(itertools.product(["f32", "i32"], FLOATS))
)
def test_every_input(source, result):
    kernel = ulpine.kernel("copy", inputs=[source], outputs=[result])
    chunk = np.arange(2**18, dtype="u4")
    for first in range(0, 2**32, chunk.size):
        check(kernel, (chunk + first).view(DTYPES[source]), result)
