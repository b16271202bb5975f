"""The family in long double. The tests hold the kernels to it."""

import mpmath
import numpy as np
from long_double import precisely, within


def growing(order):
    return lambda x: mpmath.besseli(order, within(1000, x))


def scaled(order):
    return lambda x: mpmath.besseli(order, x) * mpmath.exp(-abs(x))


APPROXIMATED = {
    "bessel_i0": precisely(growing(0), (np.inf, np.inf)),
    "bessel_i1": precisely(growing(1), (-np.inf, np.inf)),
    "bessel_i0e": precisely(scaled(0), (0, 0)),
    "bessel_i1e": precisely(scaled(1), (-0.0, 0)),
}
