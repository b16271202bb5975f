"""The family in long double. The tests hold the kernels to it."""

import numpy as np

APPROXIMATED = {
    "sinh": np.sinh,
    "cosh": np.cosh,
    "tanh": np.tanh,
    "asinh": np.arcsinh,
    "acosh": np.arccosh,
    "atanh": np.arctanh,
}
