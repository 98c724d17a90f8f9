"""Draws the scaling curves as one SVG, with logarithmic axes."""

import math
from html import escape

from harness import Table

Points = list[tuple[float, float]]

WIDTH, HEIGHT, COLUMNS = 440, 300, 2
LEFT, RIGHT, TOP, BOTTOM = 56, 420, 36, 250
COLOURS = ["#c8242b", "#1f5fa8", "#b8860b", "#2e7d4f", "#6b4fa0"]


def decades(values: list[float]) -> range:
    low, high = math.floor(math.log10(min(values))), math.ceil(math.log10(max(values)) - 0.01)
    return range(low, max(high, low + 1) + 1)


def place(value: float, axis: range, start: int, end: int) -> float:
    return round(start + (end - start) * (math.log10(value) - axis[0]) / (len(axis) - 1), 1)


def text(x: float, y: float, words: str, anchor: str, colour: str = "#333") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{escape(words)}</text>'


def power_of_ten(decade: int) -> str:
    if decade >= 6:
        return f"{10 ** (decade - 6):,} M"
    return f"{10 ** decade:,}" if decade >= 0 else f"{10 ** decade:g}"


def panel(x_title: str, y_title: str, curves: dict[str, Points]) -> list[str]:
    xs = decades([x for points in curves.values() for x, _ in points])
    ys = decades([y for points in curves.values() for _, y in points])
    shapes = [text(LEFT, TOP - 14, y_title, "start"),
              text((LEFT + RIGHT) / 2, BOTTOM + 36, x_title, "middle")]
    for decade in xs:
        x = place(10 ** decade, xs, LEFT, RIGHT)
        shapes += [f'<path d="M{x} {TOP}V{BOTTOM}" stroke="#ddd"/>',
                   text(x, BOTTOM + 16, power_of_ten(decade), "middle")]
    for decade in ys:
        y = place(10 ** decade, ys, BOTTOM, TOP)
        shapes += [f'<path d="M{LEFT} {y}H{RIGHT}" stroke="#ddd"/>',
                   text(LEFT - 6, y + 4, power_of_ten(decade), "end")]
    for number, (name, points) in enumerate(curves.items()):
        colour = COLOURS[number % len(COLOURS)]
        spots = [(place(x, xs, LEFT, RIGHT), place(y, ys, BOTTOM, TOP)) for x, y in points]
        line = " ".join(f"{x},{y}" for x, y in spots)
        shapes += [f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>',
                   *(f'<circle cx="{x}" cy="{y}" r="3" fill="{colour}"/>' for x, y in spots),
                   text(LEFT + 8, TOP + 16 + 15 * number, name, "start", colour)]
    return shapes


def draw(tables: list[Table]) -> str:
    panels: dict[tuple[str, str], dict[str, Points]] = {}
    for table in tables:
        for x_title, y_title, name, points in table.curves:
            panels.setdefault((x_title, y_title), {})[name] = points
    width, height = WIDTH * COLUMNS + 20, HEIGHT * math.ceil(len(panels) / COLUMNS)
    lines = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
             'font-family="sans-serif" font-size="12">',
             f'<rect width="{width}" height="{height}" fill="#fff"/>']
    for number, (titles, curves) in enumerate(panels.items()):
        row, column = divmod(number, COLUMNS)
        lines += [f'<g transform="translate({column * WIDTH} {row * HEIGHT})">',
                  *panel(*titles, curves), "</g>"]
    return "\n".join([*lines, "</svg>\n"])
