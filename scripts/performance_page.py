"""Rewrites the tables and the plot of performance.md from benchmark reports.

Usage: performance_page.py REPORT-FOLDER DOCS-FOLDER
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

from markdown_table import table
from speed_plot import Point, draw

Report = dict[str, Any]


def speed_over(report: Report, function: str, rival: str, own: str = "ulpine") -> float:
    times = report["ns_per_element"][function]
    return float(times[rival] / times[own])


def cpu_table(columns: list[tuple[str, Report, str | None]]) -> str:
    """A column with a rival holds ratios, and one without holds times."""

    def cell(function: str, report: Report, rival: str | None) -> str:
        times = report["ns_per_element"].get(function, {})
        if rival is None:
            return f"{times['ulpine']:.2f}"
        return f"{speed_over(report, function, rival):.2f}" if rival in times else ""

    times = columns[0][1]["ns_per_element"]
    rows = [
        [function, *(cell(function, report, rival) for _, report, rival in columns)]
        for function in sorted(times, key=lambda name: len(times[name]) == 1)
    ]
    means = [
        f"**{report['speed_over'][rival]:.2f}**" if rival else ""
        for _, report, rival in columns
    ]
    return table(
        ["function", *(title for title, _, _ in columns)],
        [*rows, ["**geometric mean**", *means]],
    )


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

    def columns(name: str) -> list[tuple[str, Report, str | None]]:
        plain, fast = reports[name], reports[f"{name}-fast"]
        return [
            ("ns", plain, None),
            ("over SLEEF", plain, "sleef1"),
            ("ns within 4 ulp", fast, None),
            ("over libmvec", fast, "libmvec"),
        ]

    tables = {
        "f32": cpu_table(
            [
                *columns("f32"),
                ("over MLIR", reports["f32-fast"], "mlir"),
                ("plugin over SLEEF", reports["plugin"], "sleef1"),
            ]
        ),
        "f64": cpu_table(columns("f64")),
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
