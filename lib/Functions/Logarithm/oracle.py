"""The family in long double. The tests hold the kernels to it."""

import numpy as np

APPROXIMATED = {"log": np.log, "log2": np.log2, "log10": np.log10, "log1p": np.log1p}
