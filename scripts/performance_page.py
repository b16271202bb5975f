"""Rewrites the tables and the plot of performance.md from benchmark reports.

Usage: performance_page.py REPORT-FOLDER DOCS-FOLDER
"""

import json
import re
import sys
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from markdown_table import table
from speed_plot import Point, draw

Report = dict[str, Any]
Column = dict[str, float]


def speed_over(report: Report, function: str, rival: str, own: str = "ulpine") -> float:
    times = report["ns_per_element"][function]
    return float(times[rival] / times[own])


def ratios(report: Report, *rivals: str) -> Column:
    """Ulpine's speed over the fastest of `rivals`, where one ran."""
    return {
        function: min(times[r] for r in rivals if r in times) / times["ulpine"]
        for function, times in report["ns_per_element"].items()
        if times.keys() & rivals
    }


def own_times(report: Report) -> Column:
    return {name: row["ulpine"] for name, row in report["ns_per_element"].items()}


def slots(report: Report, entry: str, kind: str = "slots") -> Column:
    """Without the rare paths."""
    costs = report["costs"]
    return {
        name: costs.get(f"{name} everyday", costs[name])[entry][kind]
        for name in costs
        if " " not in name
    }


def column_table(columns: dict[str, Column]) -> str:
    """The functions that have the most figures come first."""

    def cell(column: Column, name: str) -> str:
        value = column.get(name, "")
        return f"{value:.2f}" if isinstance(value, float) else str(value)

    names = sorted(
        next(iter(columns.values())),
        key=lambda name: sum(name not in c for c in columns.values()),
    )
    shown = [[c[name] for name in names if name in c] for c in columns.values()]
    means = [f"**{geometric_mean(row):.2f}**" if all(row) else "" for row in shown]
    rows = [[name, *(cell(c, name) for c in columns.values())] for name in names]
    return table(["function", *columns], [*rows, ["**geometric mean**", *means]])


def gpu_table(amd: Report, nvidia: Report) -> str:
    def cells(entries: Report) -> list[str]:
        return [
            "{slots} ({registers})".format(**entries[name]) if name in entries else ""
            for name in ("default", "budget", "vendor")
        ]

    def means(report: Report) -> list[str]:
        ratios = report["slots_over_vendor"]
        return [f"**{ratios['default']:.2f}**", f"**{ratios['budget']:.2f}**", ""]

    header = ["gfx942", "within 4 ulp", "OCML", "sm_90", "within 4 ulp", "libdevice"]
    rows = [
        [function, *cells(entries), *cells(nvidia["costs"][function])]
        for function, entries in amd["costs"].items()
    ]
    return table(
        ["function", *header],
        [*rows, ["**over the vendor's**", *means(amd), *means(nvidia)]],
    )


def points(report: Report, contender: str) -> list[Point]:
    return [
        Point(name, speed_over(report, name, "sleef1", contender), errors[contender])
        for name, errors in report["worst_sampled_ulp"].items()
        if "sleef1" in errors and contender in errors
    ]


def main(folder: Path, docs: Path) -> None:
    reports = {
        path.stem: json.loads(path.read_text()) for path in folder.glob("*.json")
    }

    # The special functions have a table of their own.
    rows = reports["f32"]["ns_per_element"]
    names = {n for n, row in rows.items() if "svml" in row and "sleef1" not in row}
    names |= reports["special"]["ns_per_element"].keys()
    special = {}
    for label in ("f32", "f64", "f32-fast", "f64-fast", "f32-correct"):
        times = reports[label]["ns_per_element"]
        moved = {name: times.pop(name) for name in sorted(names & times.keys())}
        special[label] = {"ns_per_element": moved}

    def wide(name: str) -> dict[str, Column]:
        plain, fast = reports[name], reports[f"{name}-fast"]
        return {
            "ns": own_times(plain),
            "over SLEEF": ratios(plain, "sleef1"),
            "over the faster": ratios(plain, "sleef1", "svml"),
            "ns within 4 ulp": own_times(fast),
            "over libmvec": ratios(fast, "libmvec"),
            "over the faster at 4 ulp": ratios(fast, "libmvec", "svml"),
        }

    def activations(label: str) -> Column:
        return ratios({"ns_per_element": reports["activations"][label]}, "torch", "xla")

    gpus = ["gfx942", "sm_90", "sm_89", "gfx1100"]
    tables = {
        "activations": column_table(
            {
                "bf16": activations("bf16"),
                "f32": activations("f32"),
                "f32 within 4 ulp": activations("f32-fast"),
            }
            | {
                f"bf16 slots, {gpu}": slots(reports[f"{gpu}-bf16"], "default")
                for gpu in gpus[:2]
            }
        ),
        "f32": column_table(
            wide("f32")
            | {
                "over MLIR": ratios(reports["f32-fast"], "mlir"),
                "plugin over the faster": ratios(reports["plugin"], "sleef1", "svml"),
            }
        ),
        "f64": column_table(wide("f64")),
        "special": column_table(
            {
                "ns in f32": own_times(special["f32"]),
                "over SVML": ratios(special["f32"], "svml"),
                "over SciPy": ratios(reports["special"], "scipy"),
                "ns correctly rounded": own_times(special["f32-correct"]),
                "ns in f64": own_times(special["f64"]),
                "over SVML in f64": ratios(special["f64"], "svml"),
            }
        ),
        "correct": column_table(
            {
                "ns": own_times(reports["f32-correct"]),
                "over SVML": ratios(reports["f32-correct"], "svml"),
            }
            | {gpu: slots(reports[f"{gpu}-correct"], "budget") for gpu in gpus}
            | {"of them in f64": slots(reports["gfx1100-correct"], "budget", "doubles")}
        ),
        "gpu": gpu_table(reports["gfx942"], reports["sm_90"]),
    }
    page = docs / "performance.md"
    page.write_text(
        re.sub(
            r"(<!-- scripts/benchmark writes this table: (\w+) -->\n)(\|.*\n)*",
            lambda match: f"{match[1]}{tables[match[2]]}\n",
            page.read_text(),
        )
    )
    series = {
        "Ulpine": points(reports["f32"], "ulpine"),
        "Ulpine, max-ulp=4": points(reports["f32-fast"], "ulpine"),
        "SLEEF, 1 ulp": points(reports["f32"], "sleef1"),
        "libmvec": points(reports["f32"], "libmvec"),
        "MLIR": points(reports["f32"], "mlir"),
    }
    (docs / "speed-and-error.svg").write_text(draw(series))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
