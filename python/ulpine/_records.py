"""What the engine knows of each function."""

import json
from dataclasses import dataclass

from . import _core

FLOATS = ("f16", "bf16", "f32", "f64")


@dataclass(frozen=True)
class Record:
    name: str
    op: str  # In MLIR.
    definition: str
    operands: str  # A letter for each: f is a float, i an integer, and b a bool.
    results: str
    derivatives: list[str]

    @property
    def operand_names(self) -> str:
        floats = self.operands.count("f")
        return "xyzw"[:floats] + "n" * self.operands.count("i")


RECORDS = {r["name"]: Record(**r) for r in json.loads(_core.describe_functions())}
