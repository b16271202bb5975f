"""The family in long double. The tests hold the kernels to it."""

import numpy as np

APPROXIMATED = {"pow": np.power, "fpowi": np.power}
