"""The family in long double. The tests hold the kernels to it."""

import numpy as np
from long_double import LONG

APPROXIMATED = {
    "asin": np.arcsin,
    "acos": np.arccos,
    "atan": np.arctan,
    "atan2": np.arctan2,
}
PI = np.arccos(LONG(-1))
APPROXIMATED |= {
    f"{name}pi": lambda *operands, arc=arc: arc(*operands) / PI
    for name, arc in APPROXIMATED.items()
}
