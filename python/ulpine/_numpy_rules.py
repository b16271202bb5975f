"""What NumPy's functions mean on traced values.

Only those that work element by element are here. Each rule gets the tracer's
`call` first, and then NumPy's own arguments.
"""

import math
from collections.abc import Callable
from typing import Any

from ._records import RECORDS

# The ufuncs that are one op. The others of that kind have Ulpine's name.
_RENAMED = {
    "add": "add",
    "subtract": "sub",
    "multiply": "mul",
    "divide": "div",
    "negative": "neg",
    "absolute": "abs",
    "fabs": "abs",
    "power": "pow",
    "rint": "roundeven",
    "maximum": "max",
    "minimum": "min",
    "less": "lt",
    "less_equal": "le",
    "greater": "gt",
    "greater_equal": "ge",
    "equal": "eq",
    "not_equal": "ne",
    "invert": "not",
    "logical_not": "not",
    **{f"{k}_{op}": op for k in ("logical", "bitwise") for op in ("and", "or", "xor")},
    **{f"arc{f}": f"a{f}" for f in ("sin", "cos", "tan", "tan2")},
    **{f"arc{f}": f"a{f}" for f in ("sinh", "cosh", "tanh")},
}


def _remainder(call: Any, x: Any, y: Any) -> Any:
    """Unlike `fmod`, it has the sign of y."""
    rest = call("fmod", x, y)
    moved = call("select", (rest < 0) ^ (y < 0), rest + y, rest)
    return call("select", rest == 0, call("copysign", rest, y), moved)


def _ignoring_nan(op: str) -> Callable[..., Any]:
    def rule(call: Any, x: Any, y: Any) -> Any:
        return call("select", x != x, y, call("select", y != y, x, call(op, x, y)))

    return rule


def _clip(call: Any, a: Any, a_min: Any = None, a_max: Any = None) -> Any:
    a = a if a_min is None else call("max", a, a_min)
    return a if a_max is None else call("min", a, a_max)


_RULES: dict[str, Callable[..., Any]] = {
    "positive": lambda call, x: x,
    "real": lambda call, val: val.real,
    "imag": lambda call, val: val.imag,
    "conjugate": lambda call, x: x.conj(),
    "angle": lambda call, z: call("angle", z),
    "square": lambda call, x: x * x,
    "reciprocal": lambda call, x: 1 / x,
    "deg2rad": lambda call, x: x * (math.pi / 180),
    "radians": lambda call, x: x * (math.pi / 180),
    "signbit": lambda call, x: call("copysign", 1, x) < 0,
    "sign": lambda call, x: call("select", abs(x) > 0, call("copysign", 1, x), abs(x)),
    "remainder": _remainder,
    "fmax": _ignoring_nan("max"),
    "fmin": _ignoring_nan("min"),
    "clip": _clip,
    "where": lambda call, condition, x, y: call("select", condition, x, y),
    "round": lambda call, a: call("roundeven", a),
    "around": lambda call, a: call("roundeven", a),
    "zeros_like": lambda call, a: call("select", True, 0, a),
    "ones_like": lambda call, a: call("select", True, 1, a),
    "full_like": lambda call, a, fill_value: call("select", True, fill_value, a),
}


def find_rule(name: str, is_ufunc: bool) -> Callable[..., Any] | None:
    if name in _RULES:
        return _RULES[name]
    op = _RENAMED.get(name, name)
    if is_ufunc and (name in _RENAMED or op in RECORDS):
        return lambda call, *operands: call(op, *operands)
    return None
