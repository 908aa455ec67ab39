"""A large grid, drawn with small cells and few elements: one for all the walls, and one for the path."""

from collections.abc import Iterator, Sequence
from html import escape
from itertools import groupby

from gridwalk.formats.shapes import END, FAINT, INK, MARK, PATH, START, Point, disc, square, text
from gridwalk.models.board import Board
from gridwalk.models.grid import BLOCKED, OPEN, Cell

CELL = 10


def parts(board: Board, cells: Sequence[Cell]) -> Iterator[str]:
    yield f'<path d="{"".join(_blocked_runs(board))}" fill="#3e4c59"/>'
    yield f'<rect width="{board.columns * CELL}" height="{board.rows * CELL}" fill="none" stroke="{INK}"/>'
    yield f'<path d="{"".join(_wall(*pair) for pair in board.puzzle.walls)}" stroke="{INK}" stroke-width="2"/>'
    if cells:
        points = " ".join("{:g},{:g}".format(*_centre(cell)) for cell in cells)
        style = f'fill="none" stroke="{PATH}" stroke-opacity="0.6" stroke-width="7" stroke-linejoin="round"'
        yield f'<{"polygon" if board.closed else "polyline"} points="{points}" {style}/>'
    yield from _labels(board)
    for rank, cell in enumerate(board.find(board.puzzle.in_order), 1):
        yield disc(_centre(board.cell(cell)), 11, f'fill="{MARK}"') + text(
            _centre(board.cell(cell)), str(rank), 14, "white", bold=True
        )
    if cells and not board.closed:
        yield square(_centre(cells[-1]), 16, f'rx="3" fill="{END}"') + disc(_centre(cells[0]), 9, f'fill="{START}"')


def _centre(cell: Cell) -> Point:
    return (cell[1] - 0.5) * CELL, (cell[0] - 0.5) * CELL


def _blocked_runs(board: Board) -> Iterator[str]:
    runs = groupby(range(len(board.entries)), lambda cell: (cell // board.columns, board.entries[cell] == BLOCKED))
    for (row, is_blocked), run in runs:
        if is_blocked and (cells := list(run)):
            yield f"M{cells[0] % board.columns * CELL} {row * CELL}h{len(cells) * CELL}v{CELL}h-{len(cells) * CELL}z"


def _wall(a: Cell, b: Cell) -> str:
    (x, y), half = ((p + q) / 2 for p, q in zip(_centre(a), _centre(b), strict=True)), CELL / 2
    return f"M{x:g} {y - half:g}v{CELL}" if a[0] == b[0] else f"M{x - half:g} {y:g}h{CELL}"


def _labels(board: Board) -> Iterator[str]:
    yield f'<g font-size="9" fill="{FAINT}">'
    for cell, entry in enumerate(board.entries):
        if entry != BLOCKED and (label := board.symbol(cell).strip()) not in (OPEN, ""):
            x, y = _centre(board.cell(cell))
            size = f' font-size="{14 / len(label):.1f}"' * (len(label) > 1)
            yield f'<text x="{x:g}" y="{y + 3:g}"{size}>{escape(label)}</text>'
    yield "</g>"
