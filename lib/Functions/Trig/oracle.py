"""The family in long double. The tests hold the kernels to it."""

import mpmath
import numpy as np
from long_double import NANS, precisely


def tanpi_of(x):
    if mpmath.cospi(x) == 0:
        return mpmath.sinpi(x) * mpmath.inf
    return mpmath.sinpi(x) / mpmath.cospi(x)


sinpi = precisely(mpmath.sinpi, NANS)
cospi = precisely(mpmath.cospi, NANS, zero=lambda x: 1)

APPROXIMATED = {
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "sincos": lambda x: (np.sin(x), np.cos(x)),
    "sinpi": sinpi,
    "cospi": cospi,
    "sincospi": lambda x: (sinpi(x), cospi(x)),
    "tanpi": precisely(tanpi_of, NANS, zero=lambda x: -x if x % 2 else x),
}
