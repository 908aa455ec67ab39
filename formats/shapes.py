"""The pieces that SVG pictures are made of."""

from collections.abc import Iterable
from html import escape

Point = tuple[float, float]

INK, FAINT, RULE = "#1f2933", "#6b7785", "#cbd2d9"
PATH, START, END, MARK = "#2563eb", "#15803d", "#b91c1c", "#b45309"


def document(width: int, height: int, parts: Iterable[str]) -> str:
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">'
    )
    return "\n".join(
        [head, f'<rect width="{width}" height="{height}" fill="white"/>', *filter(None, parts), "</svg>\n"]
    )


def square(centre: Point, side: float, style: str) -> str:
    return f'<rect x="{centre[0] - side / 2:g}" y="{centre[1] - side / 2:g}" width="{side}" height="{side}" {style}/>'


def disc(centre: Point, radius: float, style: str) -> str:
    return f'<circle cx="{centre[0]:g}" cy="{centre[1]:g}" r="{radius}" {style}/>'


def line(a: Point, b: Point, colour: str, width: float) -> str:
    ends = f'x1="{a[0]:g}" y1="{a[1]:g}" x2="{b[0]:g}" y2="{b[1]:g}"'
    return f'<line {ends} stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>'


def text(centre: Point, words: str, size: float, colour: str, bold: bool = False) -> str:
    place = f'x="{centre[0]:g}" y="{centre[1] + 0.35 * size:g}" font-size="{size:.1f}"'
    weight = ' font-weight="bold"' if bold else ""
    return words and f'<text {place} fill="{colour}"{weight}>{escape(words)}</text>'
