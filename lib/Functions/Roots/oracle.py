"""The family in long double. The tests hold the kernels to it."""

import numpy as np

APPROXIMATED = {
    "cbrt": np.cbrt,
    "hypot": np.hypot,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "rcbrt": lambda x: 1 / np.cbrt(x),
    "rhypot": lambda x, y: 1 / np.hypot(x, y),
}
