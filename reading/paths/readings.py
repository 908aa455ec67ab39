"""An answer's path, or its several paths, as text."""

from collections.abc import Iterator, Sequence

from gridwalk.models.basics.errors import InputError
from gridwalk.models.basics.grid import Cell
from gridwalk.models.board import Board, Path
from gridwalk.models.board.directions import LETTERS
from gridwalk.puzzle.boards import moves_of
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.reading.paths.one_path import (
    Form,
    OffTheGrid,
    Unreadable,
    as_read,
    readings_of_one,
    readings_of_one_as,
    write_one,
)
from gridwalk.reading.paths.several_paths import Hopeless, readings_of_several, write_several

__all__ = ["Form", "OffTheGrid", "Unreadable", "as_read", "readings", "require_form", "write_cells", "write_path"]


def require_form(puzzle: Puzzle, form: Form | None) -> None:
    if form == "value" and not puzzle.objective:
        raise InputError("--print value needs an objective")
    if form == "moves" and (puzzle.portals or puzzle.floors > 1 or not LETTERS.keys() >= set(moves_of(puzzle))):
        raise InputError("--print moves has letters only for up, down, left and right; use --print cells")
    if form == "grid" and puzzle.revisits:
        raise InputError("with revisits a cell has no one step number; use --print cells")


def write_path(board: Board, cells: Sequence[Cell], form: Form | None = None) -> str:
    return write_cells(board, [board.index(cell) for cell in cells], form)


def write_cells(board: Board, path: Path, form: Form | None) -> str:
    return (write_several if board.pairs else write_one)(board, path, form)


def readings(board: Board, text: str, is_hopeless: Hopeless, form: str | None = None) -> Iterator[Path]:
    """Each path that the text may stand for, in this form or in any."""
    if board.pairs:
        return readings_of_several(board, text, is_hopeless)
    return readings_of_one_as(form, board, text, is_hopeless) if form else readings_of_one(board, text, is_hopeless)
