"""The family in long double. The tests hold the kernels to it."""

import mpmath
import numpy as np
from long_double import LONG, RAMP, logistic, mp, precisely

APPROXIMATED = {
    "sigmoid": precisely(logistic, (0, 1)),
    "silu": precisely(lambda x: x * logistic(x), RAMP),
    "quick_gelu": precisely(lambda x: x * logistic(mp("1.702") * x), RAMP),
    "gelu_tanh": precisely(
        lambda x: x
        * logistic(mpmath.sqrt(8 / mpmath.pi) * (x + mp("0.044715") * x**3)),
        RAMP,
    ),
    "softplus": lambda x: np.logaddexp(LONG(0), x),
    "logaddexp": np.logaddexp,
}
FLOORS = {
    "logaddexp": dict.fromkeys(
        ["f32", "f64"], lambda x, y: np.clip(-4 * np.maximum(x, y), 0, 1)
    )
}
