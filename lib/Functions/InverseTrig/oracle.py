"""The family in long double. The tests hold the kernels to it."""

import numpy as np

APPROXIMATED = {
    "asin": np.arcsin,
    "acos": np.arccos,
    "atan": np.arctan,
    "atan2": np.arctan2,
}
