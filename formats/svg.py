"""Paths drawn on their grids as SVG."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gridwalk.formats import svg_named, svg_small
from gridwalk.formats.answers import describe_result
from gridwalk.formats.looks import has_look
from gridwalk.formats.shapes import (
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
    centre_of,
    disc,
    document,
    line,
    square,
    text,
)
from gridwalk.formats.text import one_line
from gridwalk.models.board import Board
from gridwalk.models.grid import BLOCKED, OPEN, Cell
from gridwalk.models.puzzle import Puzzle
from gridwalk.models.result import Result
from gridwalk.models.traits import cells_by_key

_MARGIN = 20
_HEADING = 34
_FOOTER = 52
_RADIUS = 16
_COUNTS = 36
_MOST_LARGE_CELLS = 2500


@dataclass(frozen=True)
class Panel:
    puzzle: Puzzle
    result: Result | None = None
    heading: str = ""

    @property
    def path(self) -> list[Cell]:
        return (self.result and self.result.path) or []


def picture(panels: Sequence[Panel]) -> str:
    """One document, with the panels in rows."""
    boards = [Board(panel.puzzle) for panel in panels]
    headings = [one_line(panel.heading or panel.puzzle.title or "")[:120] for panel in panels]
    captions = list(map(_caption, panels))
    is_large = any(len(board.values) > _MOST_LARGE_CELLS and not has_look(board.puzzle) for board in boards)
    side = svg_small.CELL if is_large else CELL
    counts = _COUNTS * any(panel.puzzle.row_counts or panel.puzzle.column_counts for panel in panels)
    widths = [board.columns * side + 2 * counts for board in boards]
    widths += [10 * len(heading) for heading in headings] + [7 * len(caption) for caption in captions]
    top = _MARGIN + _HEADING * any(headings) + counts
    width = max(widths, default=0) + 2 * _MARGIN
    footer = _FOOTER * (any(captions) or not all(has_look(panel.puzzle) for panel in panels))
    height = top + max((board.rows for board in boards), default=0) * side + max(footer + _MARGIN // 2, _MARGIN)
    across = max(1, len(panels) if len(panels) <= 4 else math.ceil(math.sqrt(len(panels))))
    full_width, full_height = across * width, max(1, math.ceil(len(panels) / across)) * height
    parts: list[str] = []
    for index, (panel, board) in enumerate(zip(panels, boards, strict=True)):
        middle, bottom = board.columns * side / 2, board.rows * side
        x, y = index % across * width + width / 2 - middle, index // across * height + top
        parts.append(f'<g transform="translate({x:g} {y})">')
        if is_large:
            parts += svg_small.parts(board, panel.path)
        elif has_look(panel.puzzle):
            parts += [*svg_named.parts(board, panel.path), *_barriers(panel.puzzle), *_order(board)]
        else:
            parts += [*_grid(board), *_barriers(panel.puzzle), *_path(board, panel.path)]
            parts += [*_values(board, panel.path), *_order(board)]
        parts.append(text((middle, -22 - counts), headings[index], 17, INK, bold=True))
        parts.append(text((middle, bottom + 20), captions[index], 12, INK))
        if panel.path and not board.closed and not has_look(panel.puzzle):
            parts += _legend((middle, bottom + 41))
        parts.append("</g>")
    return document(full_width, full_height, parts)


def _caption(panel: Panel) -> str:
    """The solution of a named puzzle speaks for itself."""
    is_plain = panel.puzzle.genre and not panel.puzzle.objective and panel.result and panel.result.status == "optimal"
    return describe_result(panel.result) if panel.result and not is_plain else ""


def _grid(board: Board) -> Iterator[str]:
    marked = set(board.cells_along(board.find(cell for _, cell in cells_by_key(board.puzzle, "cells"))))
    for index, entry in enumerate(board.entries):
        cell = board.cell(index)
        fill = "#3e4c59" if entry == BLOCKED else "#fef3c7" if cell in marked else "white"
        yield square(centre_of(cell), CELL, f'fill="{fill}" stroke="{RULE}"')
    size = f'width="{board.columns * CELL}" height="{board.rows * CELL}"'
    yield f'<rect {size} fill="none" stroke="{INK}" stroke-width="2"/>'


def _barriers(puzzle: Puzzle) -> Iterator[str]:
    for a, b in ((centre_of(a), centre_of(b)) for a, b in puzzle.walls):
        half, reach = math.dist(a, b) / 2, CELL / 2 if math.dist(a, b) == CELL else CELL / 6
        yield line(along(a, b, half, reach), along(a, b, half, -reach), INK, 6)
    for a, b in ((centre_of(a), centre_of(b)) for a, b in puzzle.one_way):
        yield arrowhead(a, b, math.dist(a, b) / 2 + 5, MARK, sideways=18, size=10)


def _path(board: Board, cells: Sequence[Cell]) -> Iterator[str]:
    if not cells:
        return
    steps = board.steps_along([board.index(cell) for cell in cells])
    taken, ends = set(steps), () if board.closed else (cells[0], cells[-1])

    def radius(cell: Cell) -> int:
        return 6 if board.symbol(board.index(cell)).strip() in (OPEN, "") and cell not in ends else _RADIUS

    for i, j in dict.fromkeys(steps):
        a, b = centre_of(board.cell(i)), centre_of(board.cell(j))
        aside = 6 if (j, i) in taken else 0  # a walk with revisits may take an edge both ways
        tip = math.dist(a, b) - radius(board.cell(j)) - 2
        yield line(along(a, b, 0, aside), along(a, b, tip - 8, aside), PATH, 4)
        yield arrowhead(a, b, tip, PATH, aside)
    for cell in dict.fromkeys(cells):
        yield disc(centre_of(cell), radius(cell), f'fill="#dbeafe" stroke="{PATH}" stroke-width="2"')
    if not board.closed:
        yield square(centre_of(cells[-1]), 2 * _RADIUS + 2, f'rx="4" fill="{END}"')
        yield disc(centre_of(cells[0]), _RADIUS + 1, f'fill="{START}"')


def _values(board: Board, cells: Sequence[Cell]) -> Iterator[str]:
    used, ends = set(cells), set() if board.closed else {*cells[:1], *cells[-1:]}
    for index, entry in enumerate(board.written):
        if board.entries[index] != BLOCKED and str(entry).strip() not in (OPEN, ""):
            cell = board.cell(index)
            colour = "white" if cell in ends else INK if cell in used else FAINT
            room = 2 * _RADIUS - 3 if cell in used else CELL - 8
            yield text(centre_of(cell), str(entry), min(18, 1.7 * room / len(str(entry))), colour, bold=cell in used)


def _order(board: Board) -> Iterator[str]:
    """A badge in the corner of each cell of `in_order`."""
    for rank, cell in enumerate(board.find(board.puzzle.in_order), 1):
        x, y = (each - 0.32 * CELL for each in centre_of(board.cell(cell)))
        yield disc((x, y), 8, f'fill="{MARK}"') + text((x, y), str(rank), 11, "white", bold=True)


def _legend(centre: Point) -> Iterator[str]:
    x, y = centre
    yield disc((x - 50, y), 6, f'fill="{START}"')
    yield text((x - 25, y), "start", 12, FAINT)
    yield square((x + 16, y), 12, f'rx="2" fill="{END}"')
    yield text((x + 39, y), "end", 12, FAINT)
