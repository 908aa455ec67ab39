"""The pieces that SVG pictures are made of."""

import math
from collections.abc import Iterable
from html import escape

Point = tuple[float, float]

CELL = 56
_DASHES = {True: ' stroke-dasharray="7 7"', False: ""}
INK = "#1f2933"
FAINT = "#6b7785"
RULE = "#cbd2d9"
PATH = "#2563eb"
START = "#15803d"
END = "#b91c1c"
MARK = "#b45309"


def document(width: int, height: int, parts: Iterable[str], on_paper: tuple[str, str] | None = None) -> str:
    wide, high = on_paper or (width, height)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{wide}" height="{high}" '
        f'viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif" text-anchor="middle">'
    )
    return "\n".join(
        [head, f'<rect width="{width}" height="{height}" fill="white"/>', *filter(None, parts), "</svg>\n"]
    )


def square(centre: Point, side: float, style: str) -> str:
    return f'<rect x="{centre[0] - side / 2:g}" y="{centre[1] - side / 2:g}" width="{side}" height="{side}" {style}/>'


def disc(centre: Point, radius: float, style: str) -> str:
    return f'<circle cx="{centre[0]:g}" cy="{centre[1]:g}" r="{radius}" {style}/>'


def line(a: Point, b: Point, colour: str, width: float, is_dashed: bool = False) -> str:
    ends = f'x1="{a[0]:g}" y1="{a[1]:g}" x2="{b[0]:g}" y2="{b[1]:g}"'
    return f'<line {ends} stroke="{colour}" stroke-width="{width}" stroke-linecap="round"{_DASHES[is_dashed]}/>'


def text(centre: Point, words: str, size: float, colour: str, bold: bool = False) -> str:
    place = f'x="{centre[0]:g}" y="{centre[1] + 0.35 * size:g}" font-size="{size:.1f}"'
    weight = ' font-weight="bold"' if bold else ""
    return words and f'<text {place} fill="{colour}"{weight}>{escape(words)}</text>'


def upright_text(centre: Point, words: str, size: float, colour: str) -> str:
    """It reads from the bottom up, as along an axis."""
    return f'<g transform="translate({centre[0]:g} {centre[1]:g}) rotate(-90)">{text((0, 0), words, size, colour)}</g>'


def along(a: Point, b: Point, forward: float, sideways: float = 0) -> Point:
    """The point `forward` from a towards b, and `sideways` from that line."""
    distance = math.dist(a, b)
    x, y = (b[0] - a[0]) / distance, (b[1] - a[1]) / distance
    return round(a[0] + forward * x - sideways * y, 1), round(a[1] + forward * y + sideways * x, 1)


def arrowhead(a: Point, b: Point, tip: float, colour: str, sideways: float = 0, size: float = 12) -> str:
    corners = [(tip, 0.0), (tip - size, 0.6 * size), (tip - size, -0.6 * size)]
    points = " ".join("{:g},{:g}".format(*along(a, b, forward, sideways + side)) for forward, side in corners)
    return f'<polygon points="{points}" fill="{colour}"/>'


def curve(a: Point, b: Point, gap: float, colour: str, is_dashed: bool) -> str:
    """An arrow that bends, so that it hides no straight one. It stops short of b."""
    bend = along(a, b, math.dist(a, b) / 2, -min(40, math.dist(a, b) / 4))
    tip = math.dist(bend, b) - gap
    course = "M{:g} {:g}Q{:g} {:g} {:g} {:g}".format(*a, *bend, *along(bend, b, tip - 8))
    stroke = f'<path d="{course}" fill="none" stroke="{colour}" stroke-width="3"{_DASHES[is_dashed]}/>'
    return stroke + arrowhead(bend, b, tip, colour)
