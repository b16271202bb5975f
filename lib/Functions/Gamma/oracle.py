"""The family in long double. The tests hold the kernels to it."""

import mpmath
import numpy as np
from long_double import precisely


def with_poles(formula, at_pole, at_minus_infinity, at_zero):
    """`at_zero` takes the zero, whose sign mpmath lacks."""
    usual = precisely(
        lambda x: at_pole if x <= 0 and mpmath.isint(x) else formula(x),
        (at_minus_infinity, np.inf),
        zero=abs,
    )
    return lambda x: np.where(x == 0, at_zero(x), usual(x))


APPROXIMATED = {
    "lgamma": with_poles(
        lambda x: mpmath.re(mpmath.loggamma(x)), mpmath.inf, np.inf, lambda x: np.inf
    ),
    "tgamma": with_poles(
        lambda x: mpmath.gamma(min(x, 2000)), mpmath.nan, np.nan, lambda x: 1 / x
    ),
    "digamma": with_poles(mpmath.digamma, mpmath.nan, np.nan, lambda x: -1 / x),
}
FLOORS = dict.fromkeys(["lgamma", "digamma"], {"f64": lambda x: (x < 0) / 8})
