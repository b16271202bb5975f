"""Ulpine's functions in a loop that Numba compiles."""

import numba
import numpy as np

import ulpine


@numba.njit
def swiglu(gate, up):
    out = np.empty_like(gate)
    for i in range(gate.size):
        out[i] = ulpine.silu(gate[i]) * up[i]
    return out


x = np.linspace(-4, 4, 5, dtype=np.float32)
assert swiglu(x, x).tobytes() == ulpine.kernel("swiglu")(x, x).tobytes()
print(swiglu(x, x))
