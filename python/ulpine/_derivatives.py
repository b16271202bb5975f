"""Differentiates a formula, in reverse or in forward mode."""

import inspect
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any, TypeAlias

from . import _core
from ._blueprint import Blueprint, record
from ._core import Error, Role
from ._expr import Expr, Operand, look_up, replay
from ._formula import Formula, Reference
from ._records import BYTES, COMPLEX, FLOATS
from ._slopes import Seed, Slope, in_type_of

# For some ops, what takes the place of `Slope.scale`.
Rules: TypeAlias = Mapping[str, Callable[[Slope, Seed], Seed | None]]


class _Chain:
    """A formula replayed in a trace, with the slopes that link its values."""

    def __init__(
        self,
        formula: Formula,
        inputs: Sequence[Expr],
        varying_inputs: Sequence[int],
        rules: Rules,
        number_names: Collection[str],
    ) -> None:
        self._values: list[Any] = list(inputs)
        self._rules = rules
        self._seeds: dict[int, Seed] = {}
        self._varying = set(varying_inputs)
        # For each step, the index of an operand, that of a result, and their slope.
        self._links: list[list[tuple[int, int, Slope]]] = []
        numbers = {i for i, name in enumerate(formula.inputs) if name in number_names}
        for step, results in replay(formula, self._values):
            is_number = [isinstance(x, float) or x in numbers for x in step.operands]
            if all(is_number):
                numbers.update(results)
            varying = list(self._find_varying(step.operands))
            type = self._values[results[0]].value.type
            if varying and (type in COMPLEX or type in BYTES):
                raise Error(f"backward: got {type}; needs f16, bf16, f32 or f64")
            if not varying or type not in FLOATS:
                continue
            self._varying.update(results)
            operands = [look_up(self._values, x) for x in step.operands]
            self._links.append(
                [
                    (x, y, Slope(step.op, operands, at, n, self._values[y], is_number))
                    for n, y in enumerate(results)
                    for at, x in varying
                ]
            )

    def _find_varying(self, listed: Sequence[Reference]) -> Iterator[tuple[int, int]]:
        for place, x in enumerate(listed):
            if isinstance(x, int) and x in self._varying:
                yield place, x

    def _add(self, index: int, seed: Seed) -> None:
        seed = seed._replace(value=in_type_of(self._values[index], seed.value))
        earlier = self._seeds.get(index)
        self._seeds[index] = seed if earlier is None else earlier.plus(seed)

    def _carry(self, start: int, end: int, slope: Slope) -> None:
        if start in self._seeds:
            part = self._rules.get(slope.op, Slope.scale)(slope, self._seeds[start])
            if part is not None:
                self._add(end, part)

    def follow(
        self,
        starts: Sequence[Reference],
        seeds: Sequence[Expr],
        ends: Sequence[Reference],
        is_forward: bool,
    ) -> list[Operand]:
        """What the seeds of the values at `starts` make of those at `ends`."""
        for place, index in self._find_varying(starts):
            self._add(index, Seed(seeds[place]))
        for links in self._links if is_forward else reversed(self._links):
            for operand, result, slope in links:
                start, end = (operand, result) if is_forward else (result, operand)
                self._carry(start, end, slope)
        return [
            self._seeds[i].unmasked()
            if isinstance(i, int) and i in self._seeds
            else 0.0
            for i in ends
        ]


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
    *,
    is_forward: bool = False,
    rules: Rules = MappingProxyType({}),
    numbers: Collection[str] = (),
) -> tuple[_core.Kernel, Blueprint]:
    """See `Kernel.backward`. In forward mode, it goes from tangents to tangents.

    `numbers` names the inputs that `rules` should take for Python numbers.
    """
    formula, count = blueprint.formula, len(blueprint.formula.inputs)
    inputs, outputs = kernel.parameters[:count], kernel.parameters[count:]
    chosen = _choose(kernel.name, "output", outputs, output_names)
    varying = _choose(kernel.name, "input", inputs, input_names)
    # Each end of the chain has parameters, and their values in the formula.
    at_inputs = [inputs[i] for i in varying], varying
    at_outputs = [outputs[i] for i in chosen], [formula.outputs[i] for i in chosen]
    (seeded, starts), (found, ends) = (
        (at_inputs, at_outputs) if is_forward else (at_outputs, at_inputs)
    )
    prefix = word = "tangent_" if is_forward else "grad_"
    while any(prefix + p.name in formula.inputs for p in [*outputs, *seeded]):
        prefix += word
    seeds = {prefix + p.name: Role.ARRAY for p in seeded}

    options = blueprint.options | {
        "inputs": [p.type for p in [*seeded, *inputs]],
        "outputs": [p.type for p in found],
    }
    # A gradient rounds several times, and not every factor has such a recipe.
    if (options["max_ulp"] or 1) < 1:
        options["max_ulp"] = None

    def derivative(*values: Expr) -> list[Operand]:
        chain = _Chain(formula, values[len(seeds) :], varying, rules, numbers)
        return chain.follow(starts, values, ends, is_forward)

    own = list(blueprint.signature.parameters.values())
    kind = min(own[0].kind, inspect.Parameter.POSITIONAL_OR_KEYWORD)
    signature = inspect.Signature([inspect.Parameter(s, kind) for s in seeds] + own)
    name = f"{kernel.name}_{'tangent' if is_forward else 'backward'}"
    built, traced = record(name, options, seeds | formula.inputs, derivative)
    return built, Blueprint(name, options, signature, traced)
