"""What a named puzzle shows, and where. The terminal's drawing and the SVG both draw this."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from gridwalk.models.board import Board
from gridwalk.models.genres.masyu import PEARLS
from gridwalk.models.genres.slitherlink import counts_on
from gridwalk.models.genres.yajilin import arrow_in
from gridwalk.models.grid import BLOCKED, OPEN, Cell
from gridwalk.models.puzzle import Puzzle

Kind = Literal["clue", "filled in", "badge", "white", "black", "arrow", "between", "shaded", "blocked"]


@dataclass(frozen=True)
class Mark:
    kind: Kind
    """`between` stands below and to the right of its cell, which is a corner."""
    text: str = ""


@dataclass
class Look:
    marks: dict[int, Mark] = field(default_factory=dict)
    line: Literal["thin", "thick", "numbers"] = "thin"
    """How the path shows."""


def has_look(puzzle: Puzzle) -> bool:
    return bool(puzzle.genre or puzzle.row_counts or puzzle.column_counts)


def look_of(board: Board, cells: Sequence[Cell]) -> Look:
    genre, path = board.puzzle.genre, [board.index(cell) for cell in cells]
    look = Look({cell: mark for cell in range(len(board.written)) if (mark := _as_written(board, cell))})
    if genre in ("hidato", "numbrix"):
        look.line = "numbers"
        look.marks = {cell: Mark("filled in", str(step)) for step, cell in enumerate(path, 1)} | look.marks
    if genre in ("zip", "snake"):
        look.line = "thick"
    if genre == "slitherlink":
        look.marks = {corner: Mark("between", str(count)) for corner, count in counts_on(board).items()}
    if genre == "yajilin" and path:
        look.marks |= dict.fromkeys(set(board.cells).difference(path), Mark("shaded"))
    if genre in ("snake", None) and not board.closed:
        for ends, letter in ((board.ends, "E"), (board.starts, "S")):
            look.marks |= {cell: Mark("badge", letter) for cell in ends if len(ends) == 1 and not board.values[cell]}
    return look


def _as_written(board: Board, cell: int) -> Mark | None:
    genre, written, entry = board.puzzle.genre, board.written[cell], board.entries[cell]
    if genre == "masyu" and written in PEARLS:
        return Mark("white" if PEARLS[written] == "white" else "black")
    if genre == "yajilin" and entry == BLOCKED:
        return Mark("arrow", "".join(map(str, arrow_in(written) or ())))
    if entry == BLOCKED:
        return Mark("blocked")
    if genre in ("hidato", "numbrix", "zip"):
        return Mark("badge" if genre == "zip" else "clue", str(entry)) if board.values[cell] else None
    return Mark("clue", str(written)) if entry != OPEN or str(written) not in ("", " ", ".", "_", "-", "?") else None
