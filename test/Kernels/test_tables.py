"""The recipes that only a CPU's kernel has: they read tables."""

import math

import numpy as np
import pytest
from support import FLOATS, assert_same_bits, random_arguments

import ulpine


@pytest.mark.parametrize("length", [0, 1, 63, 64, 65, 191, 300_001])
@pytest.mark.parametrize("type", ["f16", "bf16"])
def test_a_table_serves_every_length_and_works_in_place(type, length):
    table = ulpine.kernel("gelu", type=type, compute=type)
    formula = ulpine.kernel("gelu", type=type, compute=type, reproducible=True)
    assert "ulpine_table" in table.emit("llvm")
    assert "ulpine_table" not in formula.emit("llvm")
    (x,) = random_arguments(table, (length,))
    wanted = formula(x)
    guarded = np.ones(length + 64, FLOATS[type])
    assert_same_bits(table(x, out=guarded[:length], threads=3), wanted)
    assert (guarded[length:] == 1).all()
    assert_same_bits(table(x, out=x), wanted)


def permutes(**options):
    return "vpermi2var" in ulpine.kernel("gelu", **options).emit("llvm")


def test_only_a_budget_on_avx512_reads_registers():
    assert permutes(target="x86-64-v4", max_ulp=4)
    assert not permutes(target="x86-64-v4")
    assert not permutes(target="x86-64-v4", max_ulp=4, reproducible=True)
    assert not permutes(target="x86-64-v3", max_ulp=4)
    assert not permutes(target="neoverse-v2", max_ulp=4)


@pytest.mark.parametrize("vec", [None, 1, 3, 8])
def test_every_piece_of_gelu_keeps_its_bound(vec):
    if not permutes(max_ulp=4):
        pytest.skip("this CPU has no AVX-512")
    kernel = ulpine.kernel("gelu", max_ulp=4, vec=vec)
    x = np.random.default_rng(0).uniform(-16, 16, 10_001).astype("f4")
    exact = np.array([a * math.erfc(-a / math.sqrt(2)) / 2 for a in x.tolist()])
    assert (abs(kernel(x) - exact) <= 4 * np.spacing(abs(exact).astype("f4"))).all()
    assert_same_bits(
        kernel(np.array([0, -0.0, np.inf, -np.inf, np.nan], "f4")),
        np.array([0, -0.0, np.inf, -0.0, np.nan], "f4"),
    )
