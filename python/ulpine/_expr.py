"""The values that a traced function computes with."""

from __future__ import annotations

import inspect
import numbers
import sys
from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, NoReturn, TypeAlias

from . import _core, _numpy_rules
from ._formula import Formula, Reference, Step

# Ulpine's own ufuncs have it, so that no library mistakes them for NumPy's.
UFUNC_PREFIX = "ulpine_"


@dataclass(eq=False)
class Trace:
    """A kernel in the making. The engine checks each step as it is recorded."""

    builder: _core.Builder
    max_ulp: float | None
    steps: list[Step] = field(default_factory=list)
    count: int = 0

    def add(self, value: _core.Value) -> Expr:
        self.count += 1
        return Expr(value, self, self.count - 1)


tracing: ContextVar[Trace | None] = ContextVar("tracing", default=None)


def _forward(op: str) -> Callable[[Expr, Operand], Expr]:
    return lambda self, other: call(op, self, other)


def _reflected(op: str) -> Callable[[Expr, Operand], Expr]:
    return lambda self, other: call(op, other, self)


class Expr:
    """One element of a kernel's arrays."""

    __slots__ = ("value", "trace", "index")

    def __init__(self, value: _core.Value, trace: Trace, index: int) -> None:
        self.value, self.trace, self.index = value, trace, index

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

    @property
    def real(self) -> Expr:
        return call("real", self)

    @property
    def imag(self) -> Expr:
        return call("imag", self)

    def conjugate(self) -> Expr:
        return call("conj", self)

    conj = conjugate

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

    def __array__(self, *arguments: object, **options: object) -> NoReturn:
        raise _refuse("an array")

    def __array_ufunc__(
        self, ufunc: Any, method: str, *operands: Any, **options: object
    ) -> Any:
        name = ufunc.__name__
        if method != "__call__":
            raise _refuse(f"{name}.{method}")
        if options:
            raise _refuse(f"{name} with {', '.join(options)}")
        if name.startswith(UFUNC_PREFIX):
            own = getattr(sys.modules["ulpine"], name.removeprefix(UFUNC_PREFIX), None)
            if own is not None:
                return own.apply(*operands)
        if name == "power" and operands[0] is self:
            return self ** operands[1]
        operands = tuple(_check(name, operand) for operand in operands)
        return _follow_rule(ufunc, True, operands, {})

    def __array_function__(
        self, function: Any, types: object, operands: Any, options: Any
    ) -> Any:
        return _follow_rule(function, False, operands, options)


Operand: TypeAlias = Expr | float


def _refuse(use: str) -> _core.Error:
    return _core.Error(
        f"NumPy: got a traced value for {use};"
        " needs a function that Ulpine can compute element by element"
    )


def _follow_rule(function: Any, is_ufunc: bool, operands: Any, options: Any) -> Any:
    name = function.__name__
    rule = _numpy_rules.find_rule(name, is_ufunc)
    # Another library's function of the same name may mean something else.
    if rule is None or getattr(sys.modules["numpy"], name, None) is not function:
        raise _refuse(name)
    try:
        inspect.signature(rule).bind(call, *operands, **options)
    except TypeError:
        raise _refuse(f"{name} with these arguments") from None
    return rule(call, *operands, **options)


def to_number(given: Any) -> float | None:
    """Of a number of Python's or NumPy's, or an array with no axes."""
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(given, numpy.generic | numpy.ndarray) and given.ndim == 0:
        given = _core.call_in_default_mode(given.item, (), {})
    return float(given) if isinstance(given, numbers.Real) else None


def _check(op: str, operand: object) -> Operand:
    checked = operand if isinstance(operand, Expr) else to_number(operand)
    if checked is None and isinstance(operand, numbers.Complex) and tracing.get():
        return call("complex", float(operand.real), float(operand.imag))
    if checked is None:
        raise _core.Error(
            f"{op}: got {type(operand).__name__}; needs a number or a traced value."
            " To work on arrays, call a kernel: see ulpine.kernel and ulpine.trace"
        )
    return checked


def _record(
    op: str,
    operands: Sequence[object],
    apply: Callable[[list[Any]], list[_core.Value]],
    type: str = "",
) -> tuple[Expr, ...]:
    checked = [_check(op, operand) for operand in operands]
    values = [x.value if isinstance(x, Expr) else x for x in checked]
    trace = next((x.trace for x in checked if isinstance(x, Expr)), None)
    if trace is None:
        trace = tracing.get()
        if trace is None:
            raise _core.Error(f"{op}: got numbers only; needs a value of a kernel")
        # The last is a float wherever any is, except in `fpowi`.
        index = 0 if op == "fpowi" else -1
        if checked and isinstance(number := checked[index], float):
            values[index] = trace.builder.constant(number)
    results = apply(values)
    trace.steps.append(Step(op, tuple(map(refer_to, checked)), type))
    return tuple(map(trace.add, results))


def refer_to(operand: Operand) -> Reference:
    return operand.index if isinstance(operand, Expr) else operand


def store(op: str, trace: Trace, result: object) -> Reference:
    """Makes `result` the next output."""
    x = _check(op, result)
    trace.builder.output(x.value if isinstance(x, Expr) else trace.builder.constant(x))
    return refer_to(x)


def call_for_all_results(op: str, *operands: Operand) -> tuple[Expr, ...]:
    return _record(op, operands, lambda values: _core.call(op, values))


def call(op: str, *operands: Operand) -> Expr:
    (result,) = call_for_all_results(op, *operands)
    return result


def cast(value: Operand, type: str) -> Expr:
    """Converts to a float or complex type. Later ops compute in that type."""
    return _record("cast", [value], lambda x: [_core.cast(x[0], type)], type)[0]


def look_up(values: Sequence[Operand], reference: Reference) -> Operand:
    return values[reference] if isinstance(reference, int) else reference


def replay(formula: Formula, values: list[Operand]) -> Iterator[tuple[Step, range]]:
    """Appends each step's results to the inputs, and yields their indices."""
    for step in formula.steps:
        operands, first = [look_up(values, x) for x in step.operands], len(values)
        if step.type:
            values.append(cast(operands[0], step.type))
        else:
            values += call_for_all_results(step.op, *operands)
        yield step, range(first, len(values))


def evaluate(formula: Formula, *inputs: object) -> tuple[Operand, ...]:
    """The formula's outputs, in the trace of its inputs."""
    values = list(map(_check, formula.inputs, inputs))
    for _ in replay(formula, values):
        pass
    return tuple(look_up(values, output) for output in formula.outputs)
