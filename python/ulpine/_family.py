"""A formula in whichever type its operands come."""

from __future__ import annotations

import dataclasses
import hashlib
import math
from collections.abc import Collection, Sequence
from typing import Any

from . import _formula, _integers
from ._binding import Binder
from ._blueprint import Blueprint, complete, plain_signature
from ._conventions import Conventions
from ._core import Role
from ._formula import Formula, Step
from ._instance import Instance, Original
from ._kernel import Kernel
from ._records import FLOATS, RECORDS

# Stand in for an input's type: that of the call, or a scalar's for that type.
PROMOTED, SCALAR = "promoted", "scalar"
HALVES = "f16", "bf16"


def digest_of(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


class Family:
    """The kernels behind one op of a framework. None has a row: all broadcast."""

    def __init__(
        self,
        blueprint: Blueprint,
        types: Sequence[str],
        conventions: Conventions,
        is_function: bool = False,
    ) -> None:
        self.name, self.types = blueprint.name, tuple(types)
        self.is_function = is_function
        self.own_type: str = blueprint.options["type"]
        self.binder = Binder(self.name, blueprint.signature)
        formula = blueprint.formula
        self.num_outputs = len(formula.outputs)
        self.ops = {step.op for step in formula.steps}
        self.promoted = [i for i, type in enumerate(types) if type == PROMOTED]
        self._integer_groups = [
            group
            for group in _integers.find_groups(formula)
            if all(types[i] in (PROMOTED, SCALAR, *FLOATS) for i in group)
        ]
        self._blueprint, self._conventions = blueprint, conventions
        self._instances: dict[object, Instance] = {}
        facts = formula, blueprint.options, blueprint.signature, self.types
        self.digest = digest_of(self.name, facts)

    @staticmethod
    def of_kernel(kernel: Kernel, conventions: Conventions) -> Family:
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
        return Family(kernel._blueprint, types, conventions)

    def _find_scalar_type(self, type: str) -> str:
        return "f64" if (self._blueprint.options["compute"] or type) == "f64" else "f32"

    def find_finer_type(self, type: str) -> str | None:
        """What a call of `type` computes in, if that holds more of a number."""
        working = self._blueprint.options["compute"] or self._find_scalar_type(type)
        return None if working in (type, *HALVES) or type == "f64" else working

    def find_types(self, type: str, unrounded: Collection[int] = ()) -> list[str]:
        """Those of the inputs. At the indices `unrounded`, it is the finer type."""
        chosen = {PROMOTED: type, SCALAR: self._find_scalar_type(type)}
        return [
            chosen[SCALAR] if i in unrounded else chosen.get(own, own)
            for i, own in enumerate(self.types)
        ]

    @property
    def rounds_numbers(self) -> bool:
        """Whether the framework's op of this name leaves nothing `unrounded`."""
        return self.is_function and self.name in self._conventions.rounding

    def keeps_integers(self, integers: Collection[int], large: Collection[int]) -> bool:
        """Whether the result is of integers, which the framework must then compute.

        The operands at these indices are integers, and may not fit in an f32.
        A traced formula has no such way out, and is refused.
        """
        if self.is_function:
            is_exact = self.name in _integers.EXACT_FUNCTIONS
            return is_exact and all(i in integers for i in self.promoted)
        names = self.binder.names
        _integers.check(self.name, names, self._integer_groups, integers, large)
        return False

    def instance(
        self,
        type: str,
        max_ulp: float | None = None,
        unrounded: Sequence[int] = (),
        numbers: Sequence[int] = (),
    ) -> Instance:
        """The operands at the indices `numbers` are Python's."""
        key = type, max_ulp, tuple(unrounded), tuple(numbers)
        if key not in self._instances:
            own = self._blueprint.options
            options = own | {
                "type": type,
                "target": "native",
                "inputs": self.find_types(type, unrounded),
                "outputs": [type if t == self.own_type else t for t in own["outputs"]],
                "max_ulp": own["max_ulp"] if max_ulp is None else max_ulp,
            }
            self._instances[key] = Original(
                dataclasses.replace(self._blueprint, options=options),
                type if self._computes_in_own_type(options) else own["compute"],
                self._conventions.rules,
                [self.binder.names[i] for i in numbers],
                (key,),
            )
        return self._instances[key]

    def kernel(self, type: str, max_ulp: float | None = None) -> Kernel:
        return self.instance(type, max_ulp).kernel()

    def _computes_in_own_type(self, options: dict[str, Any]) -> bool:
        """A function's budget is in ulps of its operands' type."""
        floats = set(FLOATS).intersection(options["inputs"] + options["outputs"])
        if self.is_function:
            return floats <= {options["type"]}
        return (
            self._blueprint.formula.is_one_function
            and floats == {options["type"]}
            and not options["compute"]
            and not 0.5 < (options["max_ulp"] or 0) < math.inf
        )


_RELU = Formula({"x": Role.ARRAY}, (Step("max", (0, 0.0)),), (1,))

# Each of the package's functions, with a letter for each operand as in a record.
_FORMULAS = {
    name: (_formula.of_op(name, r.operand_names, len(r.results)), r.operands)
    for name, r in RECORDS.items()
} | {
    "select": (_formula.of_op("select", "cxy"), "bff"),
    "maximum": (_formula.of_op("max", "xy"), "ff"),
    "minimum": (_formula.of_op("min", "xy"), "ff"),
    "relu": (_RELU, "f"),
}

# select((y > z) & (x == x), z, clamp(x, y, z))
_CLAMP_TO_UPPER = Formula(
    dict.fromkeys("xyz", Role.ARRAY),
    (
        Step("gt", (1, 2)),
        Step("eq", (0, 0)),
        Step("and", (3, 4)),
        Step("clamp", (0, 1, 2)),
        Step("select", (5, 2, 6)),
    ),
    (7,),
)
# In PyTorch and JAX, a tie rounds to even, and of crossed bounds the upper wins.
_IN_FRAMEWORKS = {"round": _FORMULAS["roundeven"], "clamp": (_CLAMP_TO_UPPER, "fff")}


def _of_function(
    name: str, formula: Formula, kinds: str, conventions: Conventions
) -> Family:
    blueprint = Blueprint(
        name, complete(name, {}), plain_signature(formula.inputs), formula
    )
    types = [{"f": PROMOTED, "i": "i32", "b": "bool"}[kind] for kind in kinds]
    return Family(blueprint, types, conventions, is_function=True)


def list_functions(conventions: Conventions) -> dict[str, Family]:
    """The package's functions as a framework means them, by name."""
    formulas = _FORMULAS | _IN_FRAMEWORKS
    return {n: _of_function(n, *each, conventions) for n, each in formulas.items()}


FUNCTIONS = {n: _of_function(n, *each, Conventions()) for n, each in _FORMULAS.items()}
