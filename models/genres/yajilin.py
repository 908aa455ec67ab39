"""Yajilin: a loop that avoids the clues, whose arrows count the shaded cells that it leaves out."""

import re

from gridwalk.models.basics.grid import BLOCKED, Entry, Meaning
from gridwalk.models.board import Board, Path
from gridwalk.models.genres.genre import Clues, Genre, named
from gridwalk.models.genres.look import CellMark, Marks, as_written
from gridwalk.models.rules.cell_count import CellCount
from gridwalk.models.rules.no_touching import ShadedApart
from gridwalk.models.rules.rule import Rule

ARROWS = {"^": (-1, 0), "v": (1, 0), "<": (0, -1), ">": (0, 1)}
_TYPED = str.maketrans("↑↓←→nsweudlr", "^v<>" * 3)


class Yajilin(Genre):
    name = "yajilin"
    rule = (
        "A loop that avoids the clues. Other cells off it are shaded, and no two are side by side. "
        "A clue counts the shaded cells from it to the rim."
    )
    cells_are = "a count and an arrow such as 2^ 2v 2< 2>, . and #"
    keys = {"closed": True}
    needs_square_steps = True

    def meaning(self, symbol: Entry) -> Meaning | None:
        return "blocked" if arrow_in(symbol) else None

    def look(self, board: Board, path: Path) -> Marks:
        blocked = (cell for cell, entry in enumerate(board.entries) if entry == BLOCKED)
        clues = {cell: CellMark("arrow", "".join(map(str, arrow_in(board.written[cell]) or ()))) for cell in blocked}
        shaded = dict.fromkeys(set(board.cells).difference(path) if path else (), CellMark("shaded"))
        return as_written(board) | clues | shaded

    def clues(self, board: Board) -> Clues:
        return named(board, [cell for cell, entry in enumerate(board.written) if arrow_in(entry)])

    def rules(self, board: Board, clues: Clues) -> list[Rule]:
        arrows = {cell: arrow for cell in clues if (arrow := arrow_in(board.written[cell]))}
        counts = [
            CellCount(_seen(board, cell, way), n, clues[cell], counts_shaded=True, at=cell)
            for cell, (n, way) in arrows.items()
        ]
        return [ShadedApart(), *counts]


def arrow_in(entry: Entry) -> tuple[int, str] | None:
    """A clue's count and its arrow."""
    found = re.fullmatch(r"([0-9]+)([\^v<>])", str(entry).lower().translate(_TYPED))
    return (int(found[1]), found[2]) if found else None


def _seen(board: Board, cell: int, arrow: str) -> frozenset[int]:
    row, column = board.cell(cell)
    down, right = ARROWS[arrow]
    line = (board.at(row + n * down, column + n * right) for n in range(1, max(board.rows, board.columns)))
    return frozenset(cell for cell in line if cell is not None and board.entries[cell] != BLOCKED)
