"""Slitherlink: a loop on the cells' corners, along so many sides of each clue."""

from gridwalk.models.basics.grid import Entry
from gridwalk.models.board import Board, Path, Step
from gridwalk.models.genres.genre import Clues, SettableGenre
from gridwalk.models.genres.look import CellMark, Marks
from gridwalk.models.rules.edge_count import EdgeCount
from gridwalk.models.rules.rule import Rule


class Slitherlink(SettableGenre):
    name = "slitherlink"
    rule = "A loop on the cells' corners that runs along as many sides of each clue as it says."
    cells_are = "0 to 4, and ."
    keys = {"closed": True}
    numbers = range(5)
    marks = ("open",)
    is_on_corners = True
    needs_square_steps = True

    def look(self, board: Board, path: Path) -> Marks:
        return {corner: CellMark("between", str(count)) for corner, count in board.faces.items()}

    def clues(self, board: Board) -> Clues:
        """The board holds the corners, so a clue goes by the corner at its top left."""
        return {corner: f"the {count} at {board.name(corner)}" for corner, count in board.faces.items()}

    def rules(self, board: Board, clues: Clues) -> list[Rule]:
        return [EdgeCount(_sides(board, corner), board.faces[corner], name) for corner, name in clues.items()]

    def clues_on(self, board: Board, path: Path) -> dict[int, Entry]:
        beside = board.neighbours_on(path)
        corners = [board.index((r, c)) for r in range(1, board.rows) for c in range(1, board.columns)]
        return {
            cell: sum(b in beside.get(a, ()) for a, b in _sides(board, corner)) for cell, corner in enumerate(corners)
        }


def _sides(board: Board, corner: int) -> tuple[Step, ...]:
    below = corner + board.columns
    return (corner, corner + 1), (below, below + 1), (corner, below), (corner + 1, below + 1)
