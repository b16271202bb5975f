"""Makes the Python function of an op."""

from __future__ import annotations

import functools
import sys
from typing import Any

from . import _core
from ._expr import Expr, call_for_all_results, to_number, tracing
from ._options import Budget, convert


class Function:
    """A NumPy ufunc that also works in a trace, and under `numba.njit`."""

    __module__ = "ulpine"

    def __init__(
        self, name: str, op: str, *numbers: float, max_ulp: float | None = None
    ) -> None:
        """It applies `op` to its operands, and then `numbers`."""
        self.__name__ = self.__qualname__ = name
        self.__doc__ = f"`{name}` of arrays, numbers or traced values."
        self._op, self._numbers, self._max_ulp = op, numbers, max_ulp
        self._ufunc: Any = None

    def __call__(self, *operands: Any, **options: Any) -> Any:
        if "max_ulp" in options:
            return self.within(options.pop("max_ulp"))(*operands, **options)
        if tracing.get() is not None and not options and _are_traceable(operands):
            return self.apply(*operands)
        ufunc = self._ufunc or self.ufunc
        if len(operands) > 1 and not ("dtype" in options or "signature" in options):
            operands = self._type_numbers(self.__name__, operands)
        # NumPy's own conversions must not heed the caller's mode either.
        return _core.call_in_default_mode(ufunc, operands, options)

    def within(self, max_ulp: float | None) -> Function:
        """The same function with a budget, in ulps of its operands' type."""
        max_ulp = convert(self.__name__, {"max_ulp": max_ulp}, Budget).max_ulp
        return _with_budget(self.__name__, self._op, self._numbers, max_ulp)

    def apply(self, *operands: Any) -> Any:
        """Adds the op to a trace."""
        if self._max_ulp is not None:
            raise _core.Error(
                f"{self.__name__}: got max_ulp in a trace; needs it on the whole kernel"
            )
        results = call_for_all_results(self._op, *operands, *self._numbers)
        return results[0] if len(results) == 1 else results

    @property
    def ufunc(self) -> Any:
        """The `numpy.ufunc` itself."""
        from . import _ufuncs

        self._type_numbers = _ufuncs.type_numbers
        self._ufunc = _ufuncs.find(self.__name__, self._max_ulp)
        return self._ufunc

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self.ufunc, name)

    @property
    def _numba_type_(self) -> Any:
        from . import _numba

        return _numba.find_type(self.__name__, self._max_ulp)

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickle, (self.__name__, self._max_ulp)

    def __repr__(self) -> str:
        return f"<ulpine function {self.__name__}>"


@functools.cache
def _with_budget(
    name: str, op: str, numbers: tuple[float, ...], max_ulp: float | None
) -> Function:
    if max_ulp is None:
        plain: Function = getattr(sys.modules["ulpine"], name)
        return plain
    return Function(name, op, *numbers, max_ulp=max_ulp)


def _unpickle(name: str, max_ulp: float | None) -> Any:
    return getattr(sys.modules["ulpine"], name).within(max_ulp)


def _are_traceable(operands: tuple[object, ...]) -> bool:
    return any(isinstance(x, Expr) for x in operands) or all(
        to_number(x) is not None for x in operands
    )


def _define(op: str) -> Function:
    return Function(op, op)


unary = binary = ternary = quaternary = pair = _define

select = where = Function("select", "select")
maximum = Function("maximum", "max")
minimum = Function("minimum", "min")
relu = Function("relu", "max", 0)
relu.__doc__ = "The greater of x and +0. It keeps a NaN."
