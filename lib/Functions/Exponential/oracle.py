"""The family in long double. The tests hold the kernels to it."""

import numpy as np
from long_double import LONG

APPROXIMATED = {
    "exp": np.exp,
    "exp2": np.exp2,
    "expm1": np.expm1,
    "exp10": lambda x: np.power(LONG(10), x),
}
