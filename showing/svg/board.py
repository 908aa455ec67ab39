"""One board with its marks and its path, as SVG."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

from gridwalk.models.board import Step
from gridwalk.models.genres.look import CellMark
from gridwalk.models.genres.yajilin import ARROWS
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.places import find, joined_by
from gridwalk.puzzle.traits import cells_by_key
from gridwalk.showing.colours import in_a_picture
from gridwalk.showing.looks import Look
from gridwalk.showing.svg.shapes import (
    CELL,
    END,
    FAINT,
    INK,
    MARK,
    PATH,
    RULE,
    START,
    Point,
    along,
    arrowhead,
    curve,
    disc,
    line,
    square,
    text,
)

_PALE = "#bfd3fa"
_GREY = "#e4e7eb"
_LEAP = "#7c3aed"
_LINES = {"arrows": (_PALE, 38), "thin": (PATH, 6), "wide": (_PALE, 22), "thick": (_PALE, 30), "numbers": (_PALE, 6)}
_RINGED = "#fde68a"
_RADIUS = 16
_HEX_RISE = math.sqrt(3) / 2
_HEXAGON = [
    (CELL / math.sqrt(3) * math.sin(k * math.pi / 3), CELL / math.sqrt(3) * math.cos(k * math.pi / 3)) for k in range(6)
]
_SQUARE = [(x * CELL / 2, y * CELL / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


class Drawn:
    """A large board gets no ruling and no arrowheads, as it is shown small."""

    def __init__(self, look: Look, is_large: bool) -> None:
        self.look = look
        self.board = look.board
        self.lattice = look.board.lattice
        self.is_large = is_large
        self.has_arrows = look.line == "arrows" and not is_large
        self.rise = CELL * (_HEX_RISE if self.lattice.is_hex else 1)
        self.width = CELL * (self.board.columns + (self.lattice.is_hex and self.lattice.height > 1) / 2)
        self.height = self.centre(len(self.board.values) - 1)[1] + CELL / 2

    def centre(self, cell: int) -> Point:
        row, column = self.look.place(cell)
        return (column + 0.5) * CELL, round(row * self.rise + CELL / 2, 1)

    def parts(self) -> Iterator[str]:
        yield from self._cells()
        yield from self._floors()
        yield from self._arrows() if self.has_arrows else self._line()
        yield from self._advice()
        yield from self._marks()
        yield from self._barriers()
        yield from self._badges()
        if self.look.has_axes:
            yield from self._axes()

    def _axes(self) -> Iterator[str]:
        """On the far sides, as a puzzle's own counts stand above it and to its left."""
        for row, first in enumerate(range(0, len(self.board.values), self.board.columns), 1):
            yield text((self.width + 22, self.centre(first)[1]), str(row), 13, FAINT)
        for column, cell in enumerate(range(len(self.board.values))[-self.board.columns :], 1):
            yield text((self.centre(cell)[0], self.height + 22), str(column), 13, FAINT)

    def _shapes(self, cells: Iterable[int], style: str) -> str:
        corners = _HEXAGON if self.lattice.is_hex else _SQUARE
        sides = "l" + " ".join(f"{b[0] - a[0]:.4g} {b[1] - a[1]:.4g}" for a, b in pairwise(corners)) + "z"
        outline = "".join(f"M{x + corners[0][0]:g} {y + corners[0][1]:g}{sides}" for x, y in map(self.centre, cells))
        return outline and f'<path d="{outline}" {style}/>'

    def _cells(self) -> Iterator[str]:
        look, board = self.look, self.board
        yield self._shapes(set(find(board, (cell for _, cell in cells_by_key(look.puzzle, "cells")))), 'fill="#fef3c7"')
        yield self._shapes(
            (cell for cell, it in look.marks.items() if it.kind in ("blocked", "shaded")), 'fill="#3e4c59"'
        )
        shift = CELL / 2 if legend_of(look.puzzle).is_on_corners else 0  # to the square whose corner it is
        for x, y in map(self.centre, look.ringed):
            yield disc((x + shift, y + shift), 26, f'fill="{_RINGED}" stroke="{MARK}" stroke-width="2"')
        if legend_of(look.puzzle).is_on_corners:
            yield from (disc(self.centre(corner), 4, f'fill="{INK}"') for corner in board.cells)
        elif not self.is_large:
            colour = FAINT if self.lattice.is_hex else RULE
            yield self._shapes(range(len(board.values)), f'fill="none" stroke="{colour}" stroke-width="1.5"')

    def _floors(self) -> Iterator[str]:
        """Each floor's rim. A seam is dashed."""
        lattice = self.lattice
        cells = self.lattice.height * self.board.columns
        if legend_of(self.look.puzzle).is_on_corners:
            return
        for floor in range(lattice.floors):
            top, bottom = self._top_and_bottom(floor * cells)
            if lattice.floors > 1:
                yield text((self.width / 2, top - 14), f"floor {floor + 1}", 14, FAINT)
            rims = [((0.0, y), (self.width, y), lattice.wraps_rows) for y in (top, bottom)]
            rims += [((x, top), (x, bottom), lattice.wraps_columns) for x in (0.0, self.width)]
            for a, b, is_seam in rims:
                if is_seam:
                    yield line(a, b, _LEAP, 2, is_dashed=True)
                elif not lattice.is_hex:
                    yield line(a, b, INK, 2.5)

    def _top_and_bottom(self, cell: int) -> tuple[float, float]:
        cells = self.lattice.height * self.board.columns
        reach = _HEXAGON[0][1] if self.lattice.is_hex else CELL / 2
        return self.centre(cell - cell % cells)[1] - reach, self.centre(cell - cell % cells + cells - 1)[1] + reach

    def _strokes(self, a: int, b: int) -> list[tuple[Point, Point]]:
        """Over a seam a step leaves at one rim, and comes back in at the other."""
        if self.look.kind_of(a, b) != "seam":
            return [(self.centre(a), self.centre(b))]
        way = self.board.direction(a, b)
        top, bottom = self._top_and_bottom(a)

        def beyond(cell: int, sign: int) -> Point:
            x, y = self.centre(cell)
            right = sign * way.right * CELL / (1 + (way.kind == "slant"))
            down = sign * way.down * self.rise
            side = self.width + 14 if right > 0 else -14
            level = bottom + 14 if down > 0 else top - 14
            reaches = [away / speed for away, speed in ((side - x, right), (level - y, down)) if speed]
            return x + min(reaches) * right, y + min(reaches) * down

        return [(self.centre(a), beyond(a, 1)), (beyond(b, -1), self.centre(b))]

    def _strokes_of(self, steps: Iterable[Step]) -> list[tuple[Point, Point]]:
        return [stroke for a, b in steps for stroke in self._strokes(a, b)]

    def _is_curved(self, a: int, b: int) -> bool:
        kind = self.look.kind_of(a, b)
        return kind in ("portal", "stairs") or (kind == "plain" and self.look.puzzle.jump and self.board.values[a] > 1)

    def _curve(self, a: int, b: int) -> str:
        is_leap = self.look.kind_of(a, b) != "plain"
        return curve(
            self.centre(a), self.centre(b), _RADIUS + 3, self._colour(a, _LEAP if is_leap else PATH), is_dashed=is_leap
        )

    def _line(self) -> Iterator[str]:
        look = self.look
        runs = [(cell, [self.centre(cell)] * 2) for cell in look.path[:1]]
        for a, b in look.steps:
            if not self._is_curved(a, b):
                for start, end in self._strokes(a, b):
                    if not runs or runs[-1][1][-1] != start:
                        runs.append((a, [start]))
                    runs[-1][1].append(end)
        colour, width = _LINES[look.line]
        for cell, run in runs:
            points = " ".join("{:g},{:g}".format(*point) for point in run)
            stroke = f'stroke="{self._colour(cell, colour)}" stroke-width="{14 if cell in look.owners else width}"'
            yield f'<polyline points="{points}" fill="none" {stroke} stroke-linejoin="round" stroke-linecap="round"/>'
        yield from (self._curve(a, b) for a, b in look.steps if self._is_curved(a, b))
        if look.line == "arrows":
            yield from self._ends(3)
        for cell in look.owners.keys() - look.marks.keys():  # for a reader without colour
            yield text(self.centre(cell), look.names[look.owners[cell]], 11, "white", bold=True)

    def _colour(self, cell: int, usual: str) -> str:
        return in_a_picture(self.look.colour_of(cell)) if cell in self.look.owners else usual

    def _advice(self) -> Iterator[str]:
        for start, end in self._strokes_of(self.look.advised):
            yield line(start, end, INK if self.look.names else START, 9)  # every colour may be some pair's
        for start, end in self._strokes_of(self.look.supposed):
            yield line(start, end, FAINT, 3, is_dashed=True)
        for start, end in self._strokes_of(self.look.crossed):
            half = math.dist(start, end) / 2
            yield from (line(along(start, end, half - 7, s), along(start, end, half + 7, -s), END, 3) for s in (-7, 7))

    def _arrows(self) -> Iterator[str]:
        look = self.look
        taken = set(self.look.steps)
        ends = () if self.board.closed else (*look.path[:1], *look.path[-1:])

        def radius(cell: int) -> int:
            return _RADIUS if cell in look.marks or cell in ends else 6

        for a, b in dict.fromkeys(look.steps):
            aside = 6 if (b, a) in taken else 0  # a walk with revisits may take an edge both ways
            if a == b:  # it waits
                yield disc(
                    self.centre(a),
                    radius(a) + 6,
                    f'fill="none" stroke="{PATH}" stroke-width="2" stroke-dasharray="4 3"',
                )
            elif self._is_curved(a, b):
                yield self._curve(a, b)
            else:
                for start, end in self._strokes(a, b):
                    tip = math.dist(start, end) - (radius(b) + 2 if end == self.centre(b) else 0)
                    yield line(along(start, end, 0, aside), along(start, end, tip - 8, aside), PATH, 4)
                    yield arrowhead(start, end, tip, PATH, aside)
        for cell in dict.fromkeys(look.path):
            yield disc(self.centre(cell), radius(cell), f'fill="#dbeafe" stroke="{PATH}" stroke-width="2"')
        yield from self._ends(1)

    def _ends(self, scale: int) -> Iterator[str]:
        if self.look.path and not self.board.closed:
            yield square(self.centre(self.look.path[-1]), scale * (2 * _RADIUS + 2), f'rx="4" fill="{END}"')
            yield disc(self.centre(self.look.path[0]), scale * (_RADIUS + 1), f'fill="{START}"')

    def _marks(self) -> Iterator[str]:
        look = self.look
        used = set(self.look.path)
        ends = () if self.board.closed else (*look.path[:1], *look.path[-1:])
        drawn = [*look.advised, *look.supposed, *(() if look.line in ("wide", "thick") else look.steps)]
        lined = {cell for step in drawn for cell in step}
        for cell, mark in look.marks.items():
            if mark.kind in ("blocked", "shaded"):
                continue
            if look.line == "arrows":
                colour = INK if cell in used else FAINT
                if cell in ends:
                    colour = "white"
                room = 2 * _RADIUS - 3 if cell in used and self.has_arrows else CELL - 8
                size = min(48 if self.is_large else 18, 1.7 * room / len(mark.text))
                yield text(self.centre(cell), mark.text, size, colour, bold=cell in used)
            else:  # a disc keeps the line from running through the digits
                if cell in lined and mark.kind in ("clue", "filled in"):
                    yield disc(self.centre(cell), 17, f'fill="{_RINGED if cell in look.ringed else "white"}"')
                yield _mark(self.centre(cell), mark, self._colour(cell, INK))

    def _barriers(self) -> Iterator[str]:
        puzzle, board = self.look.puzzle, self.board
        for a, b in (map(self.centre, map(board.index, pair)) for pair in puzzle.walls):
            half = math.dist(a, b) / 2
            is_side = abs(math.dist(a, b) - CELL) < 1
            side = _HEXAGON[0][1] if self.lattice.is_hex else CELL
            reach = side / 2 if is_side else CELL / 6
            yield line(along(a, b, half, reach), along(a, b, half, -reach), INK, 6)
        for a, b in (map(self.centre, map(board.index, pair)) for pair in puzzle.one_way):
            yield arrowhead(a, b, math.dist(a, b) / 2 + 5, MARK, sideways=18, size=10)

    def _badges(self) -> Iterator[str]:
        """The ranks of `in_order`, the portals' numbers, and the counts beside the rows and columns."""
        puzzle = self.look.puzzle
        board = self.board
        scale = 6 if self.is_large else 1
        badges = [(cell, rank, -1, MARK) for rank, cell in enumerate(find(board, puzzle.in_order), 1)]
        badges += [
            (cell, rank, 1, _LEAP) for rank, cells in enumerate(joined_by(board, puzzle.portals), 1) for cell in cells
        ]
        for cell, rank, side, colour in badges:
            corner = self.centre(cell)[0] + 0.32 * CELL * side, self.centre(cell)[1] - 0.32 * CELL
            yield disc(corner, 8 * scale, f'fill="{colour}"') + text(corner, str(rank), 11 * scale, "white", bold=True)
        for row, count in enumerate(puzzle.row_counts, 1):
            yield text((-0.35 * CELL, self.centre(board.index((row, 1)))[1]), str(count).strip("."), 22, INK)
        for column, count in enumerate(puzzle.column_counts):
            yield text((self.centre(column)[0], -0.35 * CELL), str(count).strip("."), 22, INK)


def _mark(centre: Point, mark: CellMark, colour: str) -> str:
    size = min(24, 64 / max(1, len(mark.text)))
    match mark.kind:
        case "white" | "black":
            return disc(
                centre, 18, f'fill="{"white" if mark.kind == "white" else INK}" stroke="{INK}" stroke-width="2.5"'
            )
        case "badge":
            return disc(centre, 19, f'fill="{colour}"') + text(centre, mark.text, 0.85 * size, "white", bold=True)
        case "between":
            return text((centre[0] + CELL / 2, centre[1] + CELL / 2), mark.text, 28, INK)
        case "arrow":
            return square(centre, CELL - 1, f'fill="{_GREY}" stroke="{FAINT}"') + _arrow(centre, mark.text)
        case "filled in":
            return text(centre, mark.text, size, PATH)
    return text(centre, mark.text, size, INK, bold=True)


def _arrow(centre: Point, clue: str) -> str:
    """The count, with its arrow above it or beside it. The arrow is drawn, as not every font has one."""
    if not clue:
        return ""
    x, y = centre
    down, right = ARROWS[clue[-1]]
    x, y = x + 16 * abs(down), y - 16 * abs(right)
    tail = (x - 16 * right, y - 16 * down)
    head = (x + 16 * right, y + 16 * down)
    shaft = line(tail, (x + 8 * right, y + 8 * down), INK, 2.5) + arrowhead(tail, head, 33, INK, size=10)
    beside = centre[0] - 6 * abs(down), centre[1] + 6 * abs(right)
    return shaft + text(beside, clue[:-1], min(26, 52 / len(clue[:-1])), INK)
