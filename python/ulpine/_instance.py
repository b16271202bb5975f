"""A formula whose types are all fixed, and its derivatives."""

from __future__ import annotations

import dataclasses
from collections.abc import Sequence
from typing import Any

from ._blueprint import Blueprint
from ._core import Error, Role
from ._derivatives import Rules, differentiate
from ._kernel import Kernel
from ._records import FLOATS


def build(
    blueprint: Blueprint, scalars: Sequence[int] = (), **options: object
) -> Kernel:
    """The inputs at the indices `scalars` are numbers, and the others arrays."""
    formula = blueprint.formula
    roles = {
        name: Role.SCALAR if index in scalars else Role.ARRAY
        for index, name in enumerate(formula.inputs)
    }
    blueprint = dataclasses.replace(
        blueprint,
        options=blueprint.options | options,
        traced=dataclasses.replace(formula, inputs=roles),
    )
    return Kernel(blueprint.build(), blueprint)


class Instance:
    """What one call of a framework's op runs, on whichever device."""

    def __init__(
        self,
        name: str,
        input_types: Sequence[str],
        output_types: Sequence[str],
        path: tuple[Any, ...],
    ) -> None:
        self.name, self.input_types, self.output_types = name, input_types, output_types
        # The arguments of `Family.instance`, then those of each `derive`.
        self.path = path
        self._kernels: dict[object, Kernel] = {}
        self._derivatives: dict[object, Derivative] = {}

    def __repr__(self) -> str:
        return self.name

    def kernel(self, scalars: tuple[int, ...] = (), target: str = "native") -> Kernel:
        key = scalars, target
        if key not in self._kernels:
            self._kernels[key] = self._build(scalars, target)
        return self._kernels[key]

    def derive(
        self, is_forward: bool, inputs: Sequence[int], outputs: Sequence[int]
    ) -> Derivative:
        """As `differentiate`, by indices. Nothing is traced until it is to run."""
        key = is_forward, tuple(inputs), tuple(outputs)
        if key not in self._derivatives:
            self._derivatives[key] = Derivative(self, *key)
        return self._derivatives[key]

    def _build(self, scalars: tuple[int, ...], target: str) -> Kernel:
        return build(self._describe()[0], scalars, target=target)

    def _describe(self) -> tuple[Blueprint, Rules, Sequence[str]]:
        """The arguments of `differentiate`: its blueprint, rules and numbers."""
        raise NotImplementedError


class Original(Instance):
    """The op itself. Only its own kernels, and no derivative's, get `compute`."""

    def __init__(
        self,
        blueprint: Blueprint,
        compute: str,
        rules: Rules,
        numbers: Sequence[str],
        path: tuple[Any, ...],
    ) -> None:
        self._description, self._compute = (blueprint, rules, numbers), compute
        # This also checks that the budget can be met.
        kernel = self._build((), "native")
        types = [type for _, _, type in kernel.parameters]
        count = len(blueprint.formula.inputs)
        super().__init__(blueprint.name, types[:count], types[count:], path)
        self._kernels[(), "native"] = kernel

    def _build(self, scalars: tuple[int, ...], target: str) -> Kernel:
        blueprint = self._description[0]
        return build(blueprint, scalars, target=target, compute=self._compute)

    def _describe(self) -> tuple[Blueprint, Rules, Sequence[str]]:
        return self._description


class Derivative(Instance):
    """It takes the seeds, in which it is linear, and then its parent's operands."""

    def __init__(
        self,
        parent: Instance,
        is_forward: bool,
        inputs: tuple[int, ...],
        outputs: tuple[int, ...],
    ) -> None:
        self.parent, self.is_forward = parent, is_forward
        self.inputs, self.outputs = inputs, outputs
        ends = [parent.input_types[i] for i in inputs]
        starts = [parent.output_types[i] for i in outputs]
        self._end_types = starts + ends
        if is_forward:
            starts, ends = ends, starts
        super().__init__(
            f"{parent.name}_{'tangent' if is_forward else 'backward'}",
            [*starts, *parent.input_types],
            ends,
            (*parent.path, (is_forward, inputs, outputs)),
        )

    def _describe(self) -> tuple[Blueprint, Rules, Sequence[str]]:
        for type in self._end_types:
            if type not in FLOATS:
                raise Error(f"{self.name}: got {type}; needs f16, bf16, f32 or f64")
        blueprint, rules, numbers = self.parent._describe()
        kernel = build(blueprint)
        names = [name for name, _, _ in kernel.parameters]
        _, derived = differentiate(
            kernel._blueprint,
            kernel._core,
            [names[i] for i in self.inputs],
            [names[len(self.parent.input_types) + i] for i in self.outputs],
            is_forward=self.is_forward,
            rules=rules,
            numbers=numbers,
        )
        return derived, rules, numbers
