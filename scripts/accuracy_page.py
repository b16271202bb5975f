"""Prints docs/accuracy.md from a folder of certificates."""

import json
import sys
from dataclasses import dataclass
from pathlib import Path

from markdown_table import table

INTRODUCTION = """\
# Accuracy

<!-- Written by scripts/certify from certificates/. Do not edit. -->

The worst error that `ulpine check` found for each recipe, in ulps of the exact
value, rounded up. An exhaustive figure is a bound. A sampled one is only the
worst of its samples. `ulpine list --recipe all` also has the variants for
`nnan`, `ninf` and flushing. [Checking](checking.md) has the method, and
the [contract](contract.md) the terms."""

FLOOR = " ([floor](contract.md#near-a-zero))"


@dataclass(frozen=True)
class Certificate:
    function: str
    recipe: str
    worst_ulp: float
    worst_input: str
    method: str
    inputs: int
    aim: str
    monotonic: bool | None
    error_floor: str


def load(path: Path) -> list[Certificate]:
    return [
        Certificate(
            row["function"],
            row.get("recipe", "default"),
            row["worst_ulp"],
            ", ".join(row["worst_input"]),
            row["method"],
            row["inputs"],
            row.get("aim", ""),
            row.get("monotonic"),
            row.get("error_floor", ""),
        )
        for row in json.loads(path.read_text())["certificates"]
    ]


def wide_table(certificates: list[Certificate]) -> str:
    return table(
        ["function", "worst error", "at", "method", "inputs"],
        [
            [
                c.function,
                f"{c.worst_ulp:.4f}" + (FLOOR if c.error_floor else ""),
                f"`{c.worst_input}`",
                c.method,
                f"{c.inputs:,}",
            ]
            for c in certificates
        ],
    )


def cell(c: Certificate | None) -> str:
    if c is None:
        return ""
    return f"{c.worst_ulp:.4f}" + (" (sampled)" if "sampled" in c.method else "")


def narrow_table(columns: dict[str, list[Certificate]]) -> str:
    return table(
        ["function", *columns],
        [
            [row[0].function, *map(cell, row)]
            for row in zip(*columns.values(), strict=True)
        ],
    )


def complex_table(singles: list[Certificate], doubles: list[Certificate]) -> str:
    return table(
        ["function", "f32", "f64", "in ulps of"],
        [
            [a.function, cell(a), cell(b), "the modulus" if a.error_floor else "a part"]
            for a, b in zip(singles, doubles, strict=True)
        ],
    )


def tier_table(by_type: dict[str, list[Certificate]], types: list[str]) -> str:
    known = {(t, c.recipe, c.function): c for t in types for c in by_type[t]}
    columns = [(t, tier) for t in types for tier in ("fast", "amd", "nvidia")]
    return table(
        ["function", *map(" ".join, columns)],
        [
            [name, *(cell(known.get((*column, name))) for column in columns)]
            for name in sorted({function for _, _, function in known})
        ],
    )


def order_table(certificates: list[Certificate]) -> str:
    def names(recipe: str, monotonic: bool) -> str:
        return ", ".join(
            c.function
            for c in certificates
            if (c.recipe, c.monotonic) == (recipe, monotonic)
        )

    return table(
        ["recipe", "monotonic", "not monotonic"],
        [[r, names(r, True), names(r, False)] for r in ("default", "fast")],
    )


def correct_table(by_type: dict[str, list[Certificate]]) -> str:
    functions: dict[tuple[str, str], list[str]] = {}
    for t, certificates in by_type.items():
        for c in certificates:
            if "correct" in c.recipe and "+" not in c.recipe:
                functions.setdefault((t, c.recipe), []).append(c.function)
    return table(
        ["type", "recipe", "functions"],
        [[*key, ", ".join(names)] for key, names in sorted(functions.items())],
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
    every = {path.stem: load(path) for path in sorted(folder.glob("*.json"))}
    by_type = {t: [c for c in every[t] if c.recipe == "default"] for t in every}
    wide = by_type.pop("f32"), by_type.pop("f64")
    # Only a real function has narrow recipes.
    real = {c.function for c in by_type["f16"]}
    single, double = ([c for c in row if c.function in real] for row in wide)
    sections = [
        INTRODUCTION,
        "## f32",
        wide_table(single),
        "## f64",
        wide_table(double),
        "## Complex",
        "[Complex numbers](complex.md#bounds) has the bounds in full.",
        complex_table(*([c for c in row if c.function not in real] for row in wide)),
        "## Narrow types",
        "Exhaustive unless marked. Functions of one operand are correctly rounded.",
        narrow_table(by_type),
        "## Other correctly rounded recipes",
        "Each is within 0.5 ulp on every input.",
        correct_table(every),
        "## Order in f32",
        "A recipe is monotonic if no two neighbouring inputs have results in the"
        " opposite\norder to their exact values. Every correctly rounded recipe is.",
        order_table(every["f32"]),
        "## Cheaper tiers",
        "Exhaustive unless marked. A figure for a recipe with estimates is its"
        " envelope.\nA blank means that the tier has no recipe of its own.",
        tier_table(every, ["f32", "f64"]),
        tier_table(every, ["f16", "bf16"]),
        "## Where the samples lie",
        aim_table(wide[1]),
    ]
    print("\n\n".join(sections))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
