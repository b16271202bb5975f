"""A formula in whichever type, and on whichever device, its operands come."""

from __future__ import annotations

import dataclasses
import hashlib
import math
from collections.abc import Sequence
from typing import Any

from . import _formula
from ._binding import Binder
from ._blueprint import Blueprint, complete, plain_signature
from ._core import Role
from ._formula import Formula, Step
from ._kernel import Kernel
from ._records import FLOATS, RECORDS

# Stand in for an input's type: that of the call, or a scalar's for that type.
PROMOTED, SCALAR = "promoted", "scalar"


class Family:
    """The kernels behind one op of a framework. None has a row: all broadcast."""

    def __init__(
        self, blueprint: Blueprint, types: Sequence[str], is_function: bool = False
    ) -> None:
        self.name, self.types = blueprint.name, tuple(types)
        self.own_type: str = blueprint.options["type"]
        self.binder = Binder(self.name, blueprint.signature)
        self.num_outputs = len(blueprint.formula.outputs)
        self._blueprint, self._is_function = blueprint, is_function
        self._kernels: dict[object, Kernel] = {}
        self._output_types: dict[object, list[str]] = {}
        self._backward: dict[object, Family] = {}
        facts = blueprint.formula, blueprint.options, blueprint.signature, self.types
        self.digest = hashlib.sha256(repr((self.name, facts)).encode()).hexdigest()[:16]

    @staticmethod
    def of_kernel(kernel: Kernel) -> Family:
        """What has the kernel's own type takes that of each call."""
        if not isinstance(kernel, Kernel):
            raise TypeError(f"op: got {type(kernel).__name__}; needs an ulpine.Kernel")
        options = kernel._blueprint.options
        types = []
        for _, role, type_name in kernel.parameters:
            if role == "scalar":
                is_usual = type_name in FLOATS and not options["inputs"]
                types.append(SCALAR if is_usual else type_name)
            elif role != "output":
                types.append(PROMOTED if type_name == options["type"] else type_name)
        return Family(kernel._blueprint, types)

    def find_types(self, type: str) -> list[str]:
        """Those of the inputs, in a call of `type`."""
        is_wide = (self._blueprint.options["compute"] or type) == "f64"
        chosen = {PROMOTED: type, SCALAR: "f64" if is_wide else "f32"}
        return [chosen.get(own, own) for own in self.types]

    def find_output_types(self, type: str, max_ulp: float | None) -> list[str]:
        """This also checks that the budget can be met."""
        key = type, max_ulp
        if key not in self._output_types:
            outputs = self.kernel(type, max_ulp).parameters[len(self.types) :]
            self._output_types[key] = [own for _, _, own in outputs]
        return self._output_types[key]

    def kernel(
        self,
        type: str,
        max_ulp: float | None = None,
        scalars: tuple[int, ...] = (),
        target: str = "native",
    ) -> Kernel:
        """The inputs at the indices `scalars` are numbers, and the others arrays."""
        key = type, max_ulp, scalars, target
        if key not in self._kernels:
            options = self._find_options(type, max_ulp) | {"target": target}
            if self._computes_in_own_type(options):
                options["compute"] = type
            self._kernels[key] = self._build(options, scalars)
        return self._kernels[key]

    def backward(
        self,
        type: str,
        max_ulp: float | None,
        inputs: tuple[int, ...],
        outputs: tuple[int, ...],
    ) -> Family:
        """As `Kernel.backward`, by indices. All of its types are fixed."""
        key = type, max_ulp, inputs, outputs
        if key not in self._backward:
            forward = self._build(self._find_options(type, max_ulp), ())
            names = [name for name, _, _ in forward.parameters]
            kernel = forward.backward(
                [names[i] for i in inputs],
                [names[len(self.types) + i] for i in outputs],
            )
            types = kernel._blueprint.options["inputs"]
            self._backward[key] = Family(kernel._blueprint, types)
        return self._backward[key]

    def _find_options(self, type: str, max_ulp: float | None) -> dict[str, Any]:
        own = self._blueprint.options
        return own | {
            "type": type,
            "target": "native",
            "inputs": self.find_types(type),
            "outputs": [type if t == self.own_type else t for t in own["outputs"]],
            "max_ulp": own["max_ulp"] if max_ulp is None else max_ulp,
        }

    def _computes_in_own_type(self, options: dict[str, Any]) -> bool:
        """A function's budget is in ulps of its operands' type."""
        floats = set(FLOATS).intersection(options["inputs"] + options["outputs"])
        return self._is_function or (
            self._blueprint.formula.is_one_function
            and floats == {options["type"]}
            and not options["compute"]
            and not 0.5 < (options["max_ulp"] or 0) < math.inf
        )

    def _build(self, options: dict[str, Any], scalars: tuple[int, ...]) -> Kernel:
        formula = self._blueprint.formula
        roles = {
            name: Role.SCALAR if index in scalars else Role.ARRAY
            for index, name in enumerate(formula.inputs)
        }
        blueprint = dataclasses.replace(
            self._blueprint,
            options=options,
            traced=dataclasses.replace(formula, inputs=roles),
        )
        return Kernel(blueprint.build(), blueprint)


def _of_function(name: str, formula: Formula, kinds: str) -> Family:
    blueprint = Blueprint(
        name, complete(name, {}), plain_signature(formula.inputs), formula
    )
    types = [{"f": PROMOTED, "i": "i32", "b": "bool"}[kind] for kind in kinds]
    return Family(blueprint, types, is_function=True)


_RELU = Formula({"x": Role.ARRAY}, (Step("max", (0, 0.0)),), (1,))

# Each of the package's functions, by its name.
FUNCTIONS = {
    name: _of_function(
        name, _formula.of_op(name, r.operand_names, len(r.results)), r.operands
    )
    for name, r in RECORDS.items()
} | {
    "select": _of_function("select", _formula.of_op("select", "cxy"), "bff"),
    "maximum": _of_function("maximum", _formula.of_op("max", "xy"), "ff"),
    "minimum": _of_function("minimum", _formula.of_op("min", "xy"), "ff"),
    "relu": _of_function("relu", _RELU, "f"),
}
