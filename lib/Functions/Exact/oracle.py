"""The family in long double. The tests hold the kernels to it."""

import mpmath
import numpy as np
from long_double import LONG, maximum, mp, to_long


def fma(x, y, z):
    def one(a, b, c):
        if not np.isfinite([a, b, c]).all() or a * b == 0:
            return a * b + c
        return to_long(mpmath.fadd(mp(float(a)) * float(b), float(c), exact=True))

    return np.vectorize(one, otypes=[LONG])(x, y, z)


ROUNDED = {
    "sqrt": np.sqrt,
    "fma": fma,
    "abs": np.abs,
    "copysign": np.copysign,
    "fmod": np.fmod,
    "ceil": np.ceil,
    "floor": np.floor,
    "trunc": np.trunc,
    "roundeven": np.rint,
    "round": lambda x: np.copysign(np.floor(np.abs(x) + LONG(0.5)), x),
    "clamp": lambda x, low, high: maximum(-maximum(-x, -high), low),
    "isnan": np.isnan,
    "isinf": np.isinf,
    "isfinite": np.isfinite,
}
