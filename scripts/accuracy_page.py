"""Prints docs/accuracy.md from a folder of certificates."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

INTRODUCTION = """\
# Accuracy

<!-- Written by scripts/certify from certificates/. Do not edit. -->

The worst error that `ulpine check` found for each recipe, in ulps of the exact
value, rounded up. An exhaustive figure is a bound. A sampled one is only the
worst of its samples. [Checking](checking.md) has the method, and the
[contract](contract.md) the terms."""


@dataclass(frozen=True)
class Certificate:
    function: str
    worst_ulp: float
    worst_input: str
    method: str
    inputs: int
    aim: str


def load(path: Path) -> list[Certificate]:
    return [
        Certificate(
            row["function"],
            row["worst_ulp"],
            ", ".join(row["worst_input"]),
            row["method"],
            row["inputs"],
            row.get("aim", ""),
        )
        for row in json.loads(path.read_text())["certificates"]
    ]


def table(header: list[str], rows: list[list[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def wide_table(certificates: list[Certificate]) -> str:
    return table(
        ["function", "worst error", "at", "method", "inputs"],
        [
            [
                c.function,
                f"{c.worst_ulp:.4f}",
                f"`{c.worst_input}`",
                c.method,
                f"{c.inputs:,}",
            ]
            for c in certificates
        ],
    )


def narrow_table(columns: dict[str, list[Certificate]]) -> str:
    def cell(c: Certificate) -> str:
        return f"{c.worst_ulp:.4f}" + (" (sampled)" if c.method == "sampled" else "")

    return table(
        ["function", *columns],
        [
            [row[0].function, *map(cell, row)]
            for row in zip(*columns.values(), strict=True)
        ],
    )


def aim_table(certificates: list[Certificate]) -> str:
    functions: dict[str, list[str]] = {}
    for c in certificates:
        functions.setdefault(c.aim, []).append(c.function)
    most = max(functions.values(), key=len)
    return table(
        ["functions", "aim"],
        [
            ["the others" if names is most else ", ".join(names), aim]
            for aim, names in functions.items()
        ],
    )


def main(folder: Path) -> None:
    by_type = {path.stem: load(path) for path in sorted(folder.glob("*.json"))}
    single, double = by_type.pop("f32"), by_type.pop("f64")
    sections = [
        INTRODUCTION,
        "## f32",
        wide_table(single),
        "## f64",
        wide_table(double),
        "## Narrow types",
        "Exhaustive unless marked. Functions of one operand are correctly rounded.",
        narrow_table(by_type),
        "## Where the samples lie",
        aim_table(double),
    ]
    print("\n\n".join(sections))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
