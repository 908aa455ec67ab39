"""A path, or several, as text: as cells, values, moves, or a grid."""

from typing import Literal

from gridwalk.models.basics.errors import InputError
from gridwalk.models.basics.grid import BLOCKED, OPEN, in_rows
from gridwalk.models.board import Board, Path
from gridwalk.models.board.directions import LETTERS
from gridwalk.puzzle.boards import moves_of
from gridwalk.puzzle.puzzle import Puzzle

Form = Literal["value", "cells", "values", "moves", "grid"]


def require_form(puzzle: Puzzle, form: Form | None) -> None:
    if form == "value" and not puzzle.objective:
        raise InputError("--print value needs an objective")
    if form == "moves" and (puzzle.portals or puzzle.floors > 1 or not LETTERS.keys() >= set(moves_of(puzzle))):
        raise InputError("--print moves has letters only for up, down, left and right; use --print cells")
    if form == "grid" and puzzle.revisits:
        raise InputError("with revisits a cell has no one step number; use --print cells")


def write_path(board: Board, path: Path, form: str | None = None) -> str:
    """By default several paths are a grid; and one is its values if each names its cell, and otherwise its cells."""
    parts = board.parts(path)
    if board.pairs and form in (None, "grid"):
        return _as_grid(board, {cell: name for name, part in zip(board.pairs, parts, strict=True) for cell in part})
    if form == "grid":
        return _as_grid(board, {cell: str(step) for step, cell in enumerate(path, 1)})
    return " / ".join([_as_line(board, part, form) for part in parts])


def write_line(board: Board, path: Path) -> str:
    """In the usual form, unless that takes several lines."""
    return write_path(board, path, "cells" if board.pairs else None)


def _as_line(board: Board, path: Path, form: str | None) -> str:
    if form == "moves":
        return "".join(LETTERS[board.direction(a, b)] for a, b in board.steps_along(path))
    if form == "values" or (form is None and board.cell_of_value is not None):
        return " ".join([str(board.values[cell]) for cell in path])
    return " ".join(map(board.name, path))


def _as_grid(board: Board, shown: dict[int, str]) -> str:
    words = [shown.get(cell, BLOCKED if entry == BLOCKED else OPEN) for cell, entry in enumerate(board.entries)]
    return "\n".join(" ".join(map(str, row)) for row in in_rows(words, board.columns))
