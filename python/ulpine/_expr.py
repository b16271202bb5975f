"""The values that a traced function computes with."""

from __future__ import annotations

import numbers
from collections.abc import Callable
from contextvars import ContextVar
from typing import NoReturn, TypeAlias

from . import _core

tracing: ContextVar[_core.Builder | None] = ContextVar("tracing", default=None)


def _forward(op: str) -> Callable[[Expr, Operand], Expr]:
    return lambda self, other: call(op, self, other)


def _reflected(op: str) -> Callable[[Expr, Operand], Expr]:
    return lambda self, other: call(op, other, self)


class Expr:
    """One element of a kernel's arrays."""

    __slots__ = ("value",)
    # Makes a NumPy scalar on the left defer to the reflected operators.
    __array_ufunc__ = None

    def __init__(self, value: _core.Value) -> None:
        self.value = value

    __add__, __radd__ = _forward("add"), _reflected("add")
    __sub__, __rsub__ = _forward("sub"), _reflected("sub")
    __mul__, __rmul__ = _forward("mul"), _reflected("mul")
    __truediv__, __rtruediv__ = _forward("div"), _reflected("div")
    __and__, __rand__ = _forward("and"), _reflected("and")
    __or__, __ror__ = _forward("or"), _reflected("or")
    __xor__, __rxor__ = _forward("xor"), _reflected("xor")
    __lt__, __le__ = _forward("lt"), _forward("le")
    __gt__, __ge__ = _forward("gt"), _forward("ge")
    __eq__, __ne__ = _forward("eq"), _forward("ne")  # type: ignore[assignment]
    __rpow__ = _reflected("pow")

    def __pow__(self, exponent: Operand) -> Expr:
        if isinstance(exponent, numbers.Real) and exponent == 2:
            return self * self
        return call("pow", self, exponent)

    def __pos__(self) -> Expr:
        return self

    def __neg__(self) -> Expr:
        return call("neg", self)

    def __abs__(self) -> Expr:
        return call("abs", self)

    def __invert__(self) -> Expr:
        return call("not", self)

    def __bool__(self) -> NoReturn:
        raise _core.Error(
            "if, and, or, not, min and max: got a traced value; needs a Python one,"
            " so use ulpine.select, &, |, ~, ulpine.minimum or ulpine.maximum"
        )

    def __float__(self) -> NoReturn:
        raise _core.Error(
            "float: got a traced value; needs a Python one,"
            " so use ulpine's functions, not those of math"
        )


Operand: TypeAlias = Expr | float


def _unwrap(op: str, operand: object) -> _core.Value | float:
    if isinstance(operand, Expr):
        return operand.value
    if isinstance(operand, numbers.Real):
        return float(operand)
    raise _core.Error(
        f"{op}: got {type(operand).__name__}; needs a number or a traced value."
        " To work on arrays, call a kernel: see ulpine.kernel and ulpine.trace"
    )


def to_value(op: str, operand: object) -> _core.Value:
    """Makes a number a constant of the kernel that is being traced."""
    value = _unwrap(op, operand)
    if not isinstance(value, float):
        return value
    builder = tracing.get()
    if builder is None:
        raise _core.Error(f"{op}: got numbers only; needs a value of a kernel")
    return builder.constant(value)


def call_for_all_results(op: str, *operands: Operand) -> tuple[Expr, ...]:
    values = [_unwrap(op, operand) for operand in operands]
    if values and all(isinstance(value, float) for value in values):
        values[0] = to_value(op, values[0])
    return tuple(Expr(result) for result in _core.call(op, values))


def call(op: str, *operands: Operand) -> Expr:
    (result,) = call_for_all_results(op, *operands)
    return result


def cast(value: Operand, type: str) -> Expr:
    """Converts to f16, bf16, f32 or f64. Later ops compute in that type."""
    return Expr(_core.cast(to_value("cast", value), type))
