"""The family in long double. The tests hold the kernels to it."""

import mpmath
from long_double import RAMP, precisely, within

APPROXIMATED = {
    "erf": precisely(lambda x: mpmath.erf(within(200, x)), (-1, 1)),
    "erfc": precisely(lambda x: mpmath.erfc(within(200, x)), (2, 0)),
    "gelu": precisely(lambda x: x * mpmath.ncdf(within(300, x)), RAMP),
}
