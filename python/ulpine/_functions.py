"""The functions that a traced function may call."""

from collections.abc import Callable
from typing import TypeVar

from ._expr import Expr, Operand, call, call_for_all_results

_Result = TypeVar("_Result")


def _define(op: str, apply: Callable[..., _Result]) -> Callable[..., _Result]:
    # It takes any number of operands, so that the engine reports a wrong one.
    def function(*operands: Operand) -> _Result:
        return apply(op, *operands)

    function.__name__ = function.__qualname__ = op
    function.__doc__ = f"`{op}` of traced values or numbers, element by element."
    return function


def _unary(op: str) -> Callable[[Operand], Expr]:
    return _define(op, call)


def _binary(op: str) -> Callable[[Operand, Operand], Expr]:
    return _define(op, call)


def _ternary(op: str) -> Callable[[Operand, Operand, Operand], Expr]:
    return _define(op, call)


def _pair(op: str) -> Callable[[Operand], tuple[Expr, ...]]:
    return _define(op, call_for_all_results)


exp = _unary("exp")
exp2 = _unary("exp2")
exp10 = _unary("exp10")
expm1 = _unary("expm1")
log = _unary("log")
log2 = _unary("log2")
log10 = _unary("log10")
log1p = _unary("log1p")
sin = _unary("sin")
cos = _unary("cos")
tan = _unary("tan")
sinpi = _unary("sinpi")
cospi = _unary("cospi")
tanpi = _unary("tanpi")
asin = _unary("asin")
acos = _unary("acos")
atan = _unary("atan")
sinh = _unary("sinh")
cosh = _unary("cosh")
tanh = _unary("tanh")
asinh = _unary("asinh")
acosh = _unary("acosh")
atanh = _unary("atanh")
erf = _unary("erf")
erfc = _unary("erfc")
sqrt = _unary("sqrt")
rsqrt = _unary("rsqrt")
cbrt = _unary("cbrt")
sigmoid = _unary("sigmoid")
silu = _unary("silu")
softplus = _unary("softplus")
gelu = _unary("gelu")
gelu_tanh = _unary("gelu_tanh")
quick_gelu = _unary("quick_gelu")
abs = _unary("abs")
ceil = _unary("ceil")
floor = _unary("floor")
trunc = _unary("trunc")
round = _unary("round")
roundeven = _unary("roundeven")
isnan = _unary("isnan")
isfinite = _unary("isfinite")
isinf = _unary("isinf")
isnormal = _unary("isnormal")

sincos = _pair("sincos")
sincospi = _pair("sincospi")

atan2 = _binary("atan2")
hypot = _binary("hypot")
pow = _binary("pow")
fpowi = _binary("fpowi")
copysign = _binary("copysign")
fmod = _binary("fmod")

fma = _ternary("fma")
clamp = _ternary("clamp")
select = _ternary("select")

maximum = _binary("max")
minimum = _binary("min")
where = select


def relu(x: Operand) -> Expr:
    """The greater of x and +0. It keeps a NaN."""
    return maximum(x, 0)
