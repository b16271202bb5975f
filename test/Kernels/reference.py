"""Each named kernel in long double, from the C library and mpmath."""

import mpmath
import numpy as np

LONG = np.longdouble
assert np.finfo(LONG).nmant >= 63
mpmath.mp.prec = 128
mp = mpmath.mpf


def to_long(value):
    if mpmath.isinf(value) or mpmath.isnan(value):
        return LONG(float(value))
    fraction, exponent = mpmath.frexp(value)
    high = float(fraction)
    # A result that underflows keeps its sign.
    exponent = max(min(exponent, 20000), -20000)
    return np.ldexp(LONG(high) + LONG(float(fraction - high)), exponent)


def precisely(formula, at_infinities, zero=lambda x: x):
    """`zero` gives the sign of an exact zero, which mpmath lacks."""

    def one(x):
        if np.isnan(x):
            return x
        if np.isinf(x):
            return LONG(at_infinities[int(x > 0)])
        value = formula(mp(float(x)))
        return np.copysign(LONG(0), zero(x)) if value == 0 else to_long(value)

    return np.vectorize(one, otypes=[LONG])


def within(limit, x):
    """Further out, the functions below differ from their limits by too little."""
    return max(min(x, limit), -limit)


def logistic(x):
    return 1 / (1 + mpmath.exp(-within(10**5, x)))


def tanpi_of(x):
    if mpmath.cospi(x) == 0:
        return mpmath.sinpi(x) * mpmath.inf
    return mpmath.sinpi(x) / mpmath.cospi(x)


def maximum(x, y):
    return np.where((x == 0) & (y == 0), x + y, np.maximum(x, y))


def fma(x, y, z):
    def one(a, b, c):
        if not np.isfinite([a, b, c]).all() or a * b == 0:
            return a * b + c
        return to_long(mpmath.fadd(mp(float(a)) * float(b), float(c), exact=True))

    return np.vectorize(one, otypes=[LONG])(x, y, z)


NANS, RAMP = (np.nan, np.nan), (-0.0, np.inf)
sinpi = precisely(mpmath.sinpi, NANS)
cospi = precisely(mpmath.cospi, NANS, zero=lambda x: 1)

# Within an ulp.
APPROXIMATED = {
    **{
        name: getattr(np, name)
        for name in ("exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "cbrt")
    },
    **{
        name: getattr(np, name)
        for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "hypot")
    },
    **{
        "a" + name: getattr(np, "arc" + name)
        for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "tan2")
    },
    "exp10": lambda x: np.power(LONG(10), x),
    "pow": np.power,
    "fpowi": np.power,
    "rsqrt": lambda x: 1 / np.sqrt(x),
    "sincos": lambda x: (np.sin(x), np.cos(x)),
    "sinpi": sinpi,
    "cospi": cospi,
    "sincospi": lambda x: (sinpi(x), cospi(x)),
    "tanpi": precisely(tanpi_of, NANS, zero=lambda x: -x if x % 2 else x),
    "erf": precisely(lambda x: mpmath.erf(within(200, x)), (-1, 1)),
    "erfc": precisely(lambda x: mpmath.erfc(within(200, x)), (2, 0)),
    "sigmoid": precisely(logistic, (0, 1)),
    "silu": precisely(lambda x: x * logistic(x), RAMP),
    "quick_gelu": precisely(lambda x: x * logistic(mp("1.702") * x), RAMP),
    "gelu": precisely(lambda x: x * mpmath.ncdf(within(300, x)), RAMP),
    "gelu_tanh": precisely(
        lambda x: x
        * logistic(mpmath.sqrt(8 / mpmath.pi) * (x + mp("0.044715") * x**3)),
        RAMP,
    ),
    "softplus": lambda x: np.logaddexp(LONG(0), x),
}

# Within half an ulp.
ROUNDED = {
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "div": np.divide,
    "sqrt": np.sqrt,
    "fma": fma,
    "copy": np.positive,
    "neg": np.negative,
    "abs": np.abs,
    "max": maximum,
    "min": lambda x, y: -maximum(-x, -y),
    "relu": lambda x: maximum(x, LONG(0)),
    "copysign": np.copysign,
    "fmod": np.fmod,
    "ceil": np.ceil,
    "floor": np.floor,
    "trunc": np.trunc,
    "roundeven": np.rint,
    "round": lambda x: np.copysign(np.floor(np.abs(x) + LONG(0.5)), x),
    "clamp": lambda x, low, high: maximum(-maximum(-x, -high), low),
    "isnan": np.isnan,
    "isinf": np.isinf,
    "isfinite": np.isfinite,
}
