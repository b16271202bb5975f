"""What the engine knows of each function."""

import json
from dataclasses import dataclass

from . import _core

FLOATS = ("f16", "bf16", "f32", "f64")
# Each with the type of its parts.
COMPLEX = {"c64": "f32", "c128": "f64"}
# Each with its name in ml_dtypes and PyTorch.
BYTES = {
    f"f8{layout}": f"float8_{layout.lower()}"
    for layout in ("E5M2", "E4M3", "E3M4", "E4M3FN", "E8M0FNU")
    + ("E5M2FNUZ", "E4M3FNUZ", "E4M3B11FNUZ")
}


@dataclass(frozen=True)
class Record:
    name: str
    op: str  # In MLIR.
    definition: str
    operands: str  # A letter for each: f is a float, i an integer, and b a bool.
    results: str
    takes_complex: bool
    derivatives: list[str]

    @property
    def operand_names(self) -> str:
        floats = self.operands.count("f")
        return "xyzw"[:floats] + "n" * self.operands.count("i")


RECORDS = {r["name"]: Record(**r) for r in json.loads(_core.describe_functions())}
