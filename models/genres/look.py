"""What a puzzle shows on its cells, and how its path appears. The terminal and the SVG both draw this."""

from typing import Literal, NamedTuple

from gridwalk.models.basics.grid import BLOCKED, OPEN
from gridwalk.models.board import Board

LineStyle = Literal["arrows", "thin", "wide", "thick", "numbers"]


class CellMark(NamedTuple):
    kind: Literal["clue", "filled in", "badge", "white", "black", "arrow", "between", "shaded", "blocked"]
    """`between` stands below and to the right of its cell, which is a corner."""
    text: str = ""


Marks = dict[int, CellMark]


BLANKS = ("", ".", "_", "__", "-", "?")


def as_written(board: Board, blanks: tuple[str, ...] = BLANKS) -> Marks:
    marks = {}
    for cell, entry in enumerate(board.entries):
        if entry == BLOCKED:
            marks[cell] = CellMark("blocked")
        elif entry != OPEN or board.symbol(cell).strip() not in blanks:
            marks[cell] = CellMark("clue", board.symbol(cell))
    return marks


def numbers_above_zero(board: Board, kind: Literal["clue", "badge"]) -> Marks:
    marks = {cell: mark for cell, mark in as_written(board).items() if mark.kind == "blocked"}
    return marks | {cell: CellMark(kind, str(board.values[cell])) for cell in board.cells if board.values[cell]}


def given_ends(board: Board) -> Marks:
    marks: Marks = {}
    for cells, letter in ((board.ends, "E"), (board.starts, "S")):
        if len(cells) == 1 and not board.closed and not board.values[min(cells)]:
            marks[min(cells)] = CellMark("badge", letter)
    return marks
