"""Differentiates a formula in reverse mode."""

import functools
import inspect
import math
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from . import _core
from ._blueprint import Blueprint, record
from ._core import Error, Role
from ._expr import Expr, Operand, call, cast, look_up, replay
from ._formula import Formula, Step
from ._records import BYTES, COMPLEX, FLOATS, RECORDS

# What a record's derivatives may name.
_VOCABULARY = {
    "__builtins__": {},
    "where": functools.partial(call, "select"),
    "pi": math.pi,
    "ln2": math.log(2),
    "ln10": math.log(10),
} | {name: functools.partial(call, name) for name in RECORDS}


class _Adjoint(NamedTuple):
    """A value's gradient. Where `mask` is false it is zero, whatever `value` is.

    So a NaN in a branch that was not chosen reaches nothing.
    """

    value: Expr
    mask: Expr | None = None

    def times(self, factor: Operand) -> "_Adjoint":
        return self._replace(value=self.value * factor)

    def only_where(self, condition: Expr) -> "_Adjoint":
        return self._replace(
            mask=condition if self.mask is None else self.mask & condition
        )

    def unmasked(self) -> Expr:
        if self.mask is None:
            return self.value
        return call("select", self.mask, self.value, 0)

    def plus(self, other: "_Adjoint") -> "_Adjoint":
        if self.mask is other.mask:
            return self._replace(value=self.value + other.value)
        total = self.unmasked() + other.unmasked()
        if self.mask is None or other.mask is None:
            return _Adjoint(total)
        return _Adjoint(total, self.mask | other.mask)


def _in_type_of(model: Expr, value: Operand) -> Expr:
    type = model.value.type
    assert type is not None, "a value that depends on an input has a type"
    if isinstance(value, Expr) and value.value.type == type:
        return value
    return cast(value, type)


def _through_operator(
    op: str, operands: Sequence[Any], index: int, result: Expr, seed: _Adjoint
) -> _Adjoint:
    """The part of `seed` that goes to the operand at `index`."""
    # For a select, the other is its condition.
    own, other = operands[index], operands[-1 if index == 0 else 0]
    match op, index:
        case ("add", _) | ("sub", 0):
            return seed
        case ("neg", _) | ("sub", 1):
            return seed._replace(value=-seed.value)
        case "mul", _:
            return seed.times(other)
        case "div", 0:
            return seed._replace(value=seed.value / other)
        case "div", 1:
            return seed.times(-(result / own))
        case "cast", _:
            return seed._replace(value=_in_type_of(own, seed.value))
        case "select", _:
            chosen = other if isinstance(other, Expr) else call("ne", other, 0)
            return seed.only_where(chosen if index == 1 else ~chosen)
        case "max" | "min", _:
            loses = own < other if op == "max" else own > other
            if not isinstance(other, Expr):
                return seed.only_where(~(loses | (own == other)))
            return seed.times(call("select", own == other, 0.5, 1)).only_where(~loses)
    raise Error(f"backward: got {op}; needs an op that has a derivative")


def _through_function(
    op: str, operands: Sequence[Operand], which: int, result: Expr, seed: _Adjoint
) -> _Adjoint | None:
    """`which` numbers the record's derivatives."""
    text = RECORDS[op].derivatives[which]
    if not text:
        raise Error(f"backward: got {op}; needs a function that has a derivative")
    if text in ("0", "1"):
        return seed if text == "1" else None
    typed = (_in_type_of(result, operand) for operand in operands)
    return seed.times(eval(text, _VOCABULARY, dict(zip("xyzw", typed, strict=False))))


def _pull_back(
    formula: Formula,
    inputs: Sequence[Expr],
    wanted: Sequence[int],
    seeds: dict[int, Expr],
) -> list[Operand]:
    """The gradient of each wanted input, given those of some outputs."""
    values: list[Any] = list(inputs)
    steps = list(replay(formula, values))
    varying = set(wanted)
    for step, results in steps:
        if any(isinstance(x, int) and x in varying for x in step.operands):
            type = values[results[0]].value.type
            if type in COMPLEX or type in BYTES:
                raise Error(f"backward: got {type}; needs f16, bf16, f32 or f64")
            varying.update(i for i in results if values[i].value.type in FLOATS)
    adjoints: dict[int, _Adjoint] = {}

    def add(index: int, part: _Adjoint | None) -> None:
        if part is not None:
            adjoints[index] = adjoints[index].plus(part) if index in adjoints else part

    def find_varying(references: Sequence[int | float]) -> Iterator[tuple[int, int]]:
        for place, x in enumerate(references):
            if isinstance(x, int) and x in varying:
                yield place, x

    def undo(step: Step, nth: int, result: Expr, seed: _Adjoint) -> None:
        operands = [look_up(values, operand) for operand in step.operands]
        for place, index in find_varying(step.operands):
            if step.op in RECORDS:
                part = _through_function(step.op, operands, nth + place, result, seed)
            else:
                part = _through_operator(step.op, operands, place, result, seed)
            add(index, part)

    for place, index in find_varying(formula.outputs):
        if place in seeds:
            add(index, _Adjoint(_in_type_of(values[index], seeds[place])))
    for step, results in reversed(steps):
        for nth, index in enumerate(results):
            if index in adjoints:
                undo(step, nth, values[index], adjoints.pop(index))
    return [adjoints[i].unmasked() if i in adjoints else 0.0 for i in wanted]


def _choose(
    kernel: str,
    kind: str,
    parameters: Sequence[_core.Parameter],
    names: Collection[str] | None,
) -> list[int]:
    floats = {p.name: i for i, p in enumerate(parameters) if p.type in FLOATS}
    if names is None:
        names = [n for n, i in floats.items() if parameters[i].role != Role.SCALAR]
    names = [names] if isinstance(names, str) else list(names)
    if not names or not set(names) <= floats.keys():
        listed = f": {', '.join(floats)}" if floats else ""
        raise Error(
            f"{kernel}: got {names} to differentiate; needs a float {kind}{listed}"
        )
    return [floats[name] for name in names]


def differentiate(
    blueprint: Blueprint,
    kernel: _core.Kernel,
    input_names: Collection[str] | None,
    output_names: Collection[str] | None,
) -> tuple[_core.Kernel, Blueprint]:
    """See `Kernel.backward`."""
    formula, count = blueprint.formula, len(blueprint.formula.inputs)
    inputs, outputs = kernel.parameters[:count], kernel.parameters[count:]
    seeded = _choose(kernel.name, "output", outputs, output_names)
    wanted = _choose(kernel.name, "input", inputs, input_names)
    prefix = "grad_"
    while any(prefix + output.name in formula.inputs for output in outputs):
        prefix += "grad_"
    seeds = {prefix + outputs[i].name: Role.ARRAY for i in seeded}

    options = blueprint.options | {
        "inputs": [p.type for p in [*(outputs[i] for i in seeded), *inputs]],
        "outputs": [inputs[i].type for i in wanted],
    }
    # A gradient rounds several times, and not every factor has such a recipe.
    if (options["max_ulp"] or 1) < 1:
        options["max_ulp"] = None

    def backward(*values: Expr) -> list[Operand]:
        given = dict(zip(seeded, values, strict=False))
        return _pull_back(formula, values[len(seeds) :], wanted, given)

    own = list(blueprint.signature.parameters.values())
    kind = min(own[0].kind, inspect.Parameter.POSITIONAL_OR_KEYWORD)
    signature = inspect.Signature([inspect.Parameter(s, kind) for s in seeds] + own)
    name = f"{kernel.name}_backward"
    built, traced = record(name, options, seeds | formula.inputs, backward)
    return built, Blueprint(name, options, signature, traced)
