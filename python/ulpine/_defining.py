"""Makes the Python function of an op."""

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


def unary(op: str) -> Callable[[Operand], Expr]:
    return _define(op, call)


def binary(op: str) -> Callable[[Operand, Operand], Expr]:
    return _define(op, call)


def ternary(op: str) -> Callable[[Operand, Operand, Operand], Expr]:
    return _define(op, call)


def pair(op: str) -> Callable[[Operand], tuple[Expr, ...]]:
    return _define(op, call_for_all_results)


def quaternary(op: str) -> Callable[[Operand, Operand, Operand, Operand], Expr]:
    return _define(op, call)


select = where = ternary("select")
maximum = binary("max")
minimum = binary("min")


def relu(x: Operand) -> Expr:
    """The greater of x and +0. It keeps a NaN."""
    return maximum(x, 0)
