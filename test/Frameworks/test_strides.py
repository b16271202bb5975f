"""Strided arrays, which are not copied: on the CPU, the interpreters and the mock."""

import tracemalloc

import interpreters
import numpy as np
import pytest
from interpreters import Memory
from support import assert_same_bits
from tensors import CUDA, ROCM, Tensor

import ulpine


def formula(x, bias, y, *, scale):
    return (x + bias) * scale - y, x > y


kernel = ulpine.trace(formula, rows=["bias"])


def numbers(*shape):
    return np.random.default_rng(3).normal(size=shape).astype(np.float32)


def random_view(random, shape, dtype):
    """Its axes are permuted, cut short, stepped and reversed."""
    order = (
        random.permutation(len(shape)) if random.random() < 0.3 else range(len(shape))
    )
    steps = random.choice([1, 1, 1, -1, 2], len(shape))
    whole = [shape[i] * abs(steps[i]) + random.integers(2) for i in order]
    base = random.normal(size=whole).astype(dtype)
    view = base.transpose(np.argsort(order))[tuple(slice(None, None, s) for s in steps)]
    return view[tuple(map(slice, shape))]


def test_any_layout():
    random = np.random.default_rng(0)
    for _ in range(300):
        shape = random.choice([1, 2, 3, 5], random.integers(1, 5))
        shape[random.integers(len(shape))] = random.choice([1, 15, 16, 70, 600])
        x, y, out = (random_view(random, shape, "f4") for _ in range(3))
        bias = random_view(random, shape[random.integers(len(shape)) :], "f4")
        y = np.broadcast_to(y[..., :1], shape) if random.random() < 0.2 else y
        outs, before = (out, random_view(random, shape, bool)), out.base.copy()
        saved = out.copy()
        assert_same_bits(
            kernel(x, bias, y, scale=2, out=outs), formula(x, bias, y, scale=2)
        )
        out[...] = saved
        assert_same_bits(out.base, before)


@pytest.mark.parametrize("threads", [1, 3])
def test_halves_are_not_copied(threads):
    gate, up = np.split(numbers(700, 2 * 773), 2, axis=1)
    swiglu = ulpine.kernel("swiglu")
    wanted = swiglu(gate.copy(), up.copy())
    tracemalloc.start()
    swiglu(gate, up, out=gate, threads=threads)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < gate.nbytes / 16
    assert_same_bits(gate, wanted)


def test_a_strided_output_may_overlap_an_input():
    x = numbers(40, 40)
    wanted = -x[:, :39]
    assert_same_bits(ulpine.kernel("neg")(x[:, :39], out=x.T[:, 1:]), wanted)


@pytest.mark.usefixtures("mock_driver")
@pytest.mark.parametrize("target, device", [("sm_90", CUDA), ("gfx942", ROCM)])
@pytest.mark.parametrize("columns", [3, 64, 1031])
def test_a_gpu_takes_rows_that_lie_apart(target, device, columns):
    x, y = np.split(numbers(2, 5, 2 * columns), 2, axis=-1)
    bias, whole = numbers(columns), np.zeros((2, 5, columns + 1), np.float32)
    outs = whole[..., :-1], np.zeros(x.shape, bool)
    ulpine.trace(formula, rows=["bias"], target=target)(
        *(Tensor(array, device) for array in (x, bias, y)),
        scale=2,
        out=tuple(Tensor(out, device) for out in outs),
    )
    assert_same_bits(outs, formula(x, bias, y, scale=2))
    assert not whole[..., -1].any()


@pytest.mark.parametrize("target", ["sm_90", "gfx942"])
@pytest.mark.parametrize("columns", [36, 37])
def test_the_machine_code_for_rows(target, columns):
    dense = ulpine.kernel("swiglu", target=target)
    for_rows = ulpine.Kernel(dense._core.with_row_strides(), dense._blueprint)
    program = interpreters.load(target, for_rows.emit)
    x, memory = numbers(70, 2 * columns), Memory(1 << 21)
    gate, _ = memory.place(x.ravel(), Memory.READ)
    address, out = memory.place(np.zeros(70 * columns, "f4"), Memory.WRITE)
    words = [gate, 2 * columns, gate + 4 * columns, 2 * columns, address, columns]
    with np.errstate(all="ignore"):
        program.launch(memory, [np.uint64([w]) for w in [*words, columns, 70]], 2, 256)
    assert_same_bits(out, ulpine.kernel("swiglu")(*np.split(x, 2, axis=1)).ravel())
