"""The family in long double. The tests hold the kernels to it."""

import mpmath
from long_double import logistic, mp, precisely, within

STEP = (-0.0, 1)


def gated(logit):
    def slope(x):
        x = within(2000, x)
        u = logit(x)
        return logistic(u) * (1 + x * mpmath.diff(logit, x) * logistic(-u))

    return precisely(slope, STEP)


APPROXIMATED = {
    "tanh_grad": precisely(lambda x: mpmath.sech(within(10**5, x)) ** 2, (0, 0)),
    "sigmoid_grad": precisely(lambda x: logistic(x) * logistic(-x), (0, 0)),
    "erf_grad": precisely(
        lambda x: 2 * mpmath.exp(-(within(200, x) ** 2)) / mpmath.sqrt(mpmath.pi),
        (0, 0),
    ),
    "gelu_grad": precisely(
        lambda x: mpmath.ncdf(within(300, x))
        + within(300, x) * mpmath.npdf(within(300, x)),
        STEP,
    ),
    "silu_grad": gated(lambda x: x),
    "quick_gelu_grad": gated(lambda x: mp("1.702") * x),
    "gelu_tanh_grad": gated(
        lambda x: mpmath.sqrt(8 / mpmath.pi) * (x + mp("0.044715") * x**3)
    ),
}
