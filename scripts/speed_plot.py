"""Draws speed against error as an SVG, with both axes logarithmic."""

from dataclasses import dataclass
from math import log

LEFT, RIGHT, TOP, BOTTOM = 70, 600, 40, 360
ERRORS, SPEEDS = (0.4, 100.0), (0.5, 16.0)
COLOURS = ["#0072b2", "#009e73", "#555555", "#d55e00", "#cc79a7"]


@dataclass(frozen=True)
class Point:
    function: str
    speed: float
    ulps: float


def place(value: float, ends: tuple[float, float], first: int, last: int) -> float:
    """A value off the scale lies on its edge."""
    low, high = ends
    share = log(min(max(value, low), high) / low) / log(high / low)
    return round(first + share * (last - first), 1)


def text(x: float, y: float, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{words}</text>'


def draw(series: dict[str, list[Point]]) -> str:
    middle = (LEFT + RIGHT) / 2
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 770 410"'
        ' font-family="sans-serif" font-size="13">',
        '<rect width="770" height="410" fill="white"/>',
        text(middle, 22, "Speed over SLEEF's, for each core f32 function"),
        text(middle, 400, "Worst sampled error over the whole domain, in ulps"),
    ]
    for ulps in (0.5, 1, 2, 4, 10, 30, 100):
        x = place(ulps, ERRORS, LEFT, RIGHT)
        parts.append(f'<path d="M{x} {TOP}V{BOTTOM}" stroke="#ddd"/>')
        label = f"{ulps} or more" if ulps == ERRORS[1] else str(ulps)
        parts.append(text(x, BOTTOM + 18, label))
    for speed in (0.5, 1, 2, 4, 8, 16):
        y = place(speed, SPEEDS, BOTTOM, TOP)
        parts.append(f'<path d="M{LEFT} {y}H{RIGHT}" stroke="#ddd"/>')
        parts.append(text(LEFT - 8, y + 4, f"{speed}x", "end"))

    for row, (name, points) in enumerate(series.items()):
        parts.append(f'<g fill="{COLOURS[row]}">')
        parts.extend(
            f'<circle cx="{place(point.ulps, ERRORS, LEFT, RIGHT)}"'
            f' cy="{place(point.speed, SPEEDS, BOTTOM, TOP)}" r="4" opacity="0.8">'
            f"<title>{name}: {point.function}</title></circle>"
            for point in points
        )
        y = TOP + 10 + 22 * row
        parts.append(f'<circle cx="{RIGHT + 28}" cy="{y - 4}" r="4"/>')
        parts.append(text(RIGHT + 38, y, name, "start") + "</g>")
    return "\n".join([*parts, "</svg>", ""])
