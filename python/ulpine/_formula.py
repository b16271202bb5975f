"""What a kernel computes, apart from its types and its target."""

from __future__ import annotations

import functools
import struct
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from . import _core
from ._core import Role
from ._records import RECORDS

# A float is that number, and an int is the index of a value. The inputs are the
# first values, and each step adds its results.
Reference: TypeAlias = int | float


class Step(NamedTuple):
    op: str
    operands: tuple[Reference, ...]
    type: str = ""  # Of a cast.


@dataclass(frozen=True, eq=False)
class Formula:
    inputs: dict[str, Role]
    steps: tuple[Step, ...]
    outputs: tuple[Reference, ...]

    @property
    def is_one_function(self) -> bool:
        return (
            len(self.steps) == 1
            and self.steps[0].op in RECORDS
            and all(isinstance(operand, int) for operand in self.steps[0].operands)
        )


def of_op(op: str, names: str, results: int = 1) -> Formula:
    """`names` has a letter for each operand."""
    count = len(names)
    return Formula(
        dict.fromkeys(names, Role.ARRAY),
        (Step(op, tuple(range(count))),),
        tuple(range(count, count + results)),
    )


@functools.cache
def of_named_kernel(name: str) -> Formula:
    # In f64 it has no casts, and its numbers are as they were written.
    options = _core.Options()
    options.type = "f64"
    kernel = _core.named_kernel(name, options)
    inputs: dict[str, Role] = {
        p.name: p.role for p in kernel.parameters if p.role != Role.OUTPUT
    }
    references: list[Reference] = []
    steps, count = [], len(inputs)
    for op, operands, payload in kernel.steps:
        if op == "input":
            references.append(payload)
        elif op == "constant":
            references += struct.unpack("d", struct.pack("Q", payload))
        else:
            if payload == 0:
                steps.append(Step(op, tuple(references[i] for i in operands)))
            references.append(count)
            count += 1
    return Formula(inputs, tuple(steps), tuple(references[i] for i in kernel.results))
