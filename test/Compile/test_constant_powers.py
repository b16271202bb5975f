"""A constant operand gives the bits that the same number gives at run time."""

import ctypes
import subprocess

import numpy as np
import pytest
from support import FLOATS, assert_same_bits

import ulpine

SPECIALS = [0.0, -0.0, 1.0, -1.0, 2.0, 0.5, 10.0, np.inf, -np.inf, np.nan]
# The operation, and its operands. None stands for each input in turn.
POWERS = [
    *(("powf", None, y) for y in (2.0, 1.0, 0.5, -1.0, 3.0, -0.5)),
    *(("powf", x, None) for x in (2.0, 10.0, 4.0)),
    *(("fpowi", None, n) for n in (2, 1, -1, 0, 3)),
]


def load(functions, folder):
    (folder / "f.o").write_bytes(ulpine.expand("".join(functions), emit="obj"))
    subprocess.run(["cc", "-shared", "f.o", "-o", "f.so"], cwd=folder, check=True)
    return ctypes.CDLL(folder / "f.so")


def power(name, op, type, operands):
    """An operand that is None is loaded."""
    types = [type, "i32" if op == "fpowi" else type]
    lines = [
        f"%x{i} = llvm.load %p{i} : !llvm.ptr -> {types[i]}"
        if value is None
        else f"%x{i} = arith.constant {value} : {types[i]}"
        for i, value in enumerate(operands)
    ]
    return f"""func.func @{name}(%p0: !llvm.ptr, %p1: !llvm.ptr, %out: !llvm.ptr) {{
        {" ".join(lines)}
        %y = "math.{op}"(%x0, %x1) : ({", ".join(types)}) -> {type}
        llvm.store %y, %out : {type}, !llvm.ptr
        return }}\n"""


@pytest.mark.parametrize("type", FLOATS)
def test_powers(type, tmp_path):
    functions = [power(op, op, type, [None, None]) for op in ("powf", "fpowi")]
    functions += [power(f"f{k}", op, type, xs) for k, (op, *xs) in enumerate(POWERS)]
    library, dtype = load(functions, tmp_path), FLOATS[type]
    inputs = [*SPECIALS, *np.random.default_rng(0).normal(1, 3, 300)]

    def run(name, op, x, y):
        arrays = np.array([x], dtype), np.array([y], "i4" if op == "fpowi" else dtype)
        out = np.zeros(1, dtype)
        library[name](*(array.ctypes for array in (*arrays, out)))
        return out[0]

    for k, (op, *operands) in enumerate(POWERS):
        rows = [[x if given is None else given for given in operands] for x in inputs]
        constant, variable = (
            np.array([run(name, op, *row) for row in rows]) for name in (f"f{k}", op)
        )
        assert_same_bits(constant, variable)
