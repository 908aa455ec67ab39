"""Snake: a path that does not touch itself. Its clues are the keys `start`, `end`, `row_counts` and `column_counts`."""

from gridwalk.models.board import Board, Path
from gridwalk.models.genres.genre import Clues, Genre
from gridwalk.models.genres.look import Marks, as_written, given_ends
from gridwalk.models.rules.no_touching import NoTouching
from gridwalk.models.rules.rule import Rule


class Snake(Genre):
    name = "snake"
    rule = "Cells of the path share a side only if consecutive, and a corner only if two steps apart."
    cells_are = ". and #; its counts are the keys row_counts and column_counts"
    needs_square_steps = True
    line = "thick"

    def look(self, board: Board, path: Path) -> Marks:
        return as_written(board) | given_ends(board)

    def clues(self, board: Board) -> Clues:
        return {}

    def rules(self, board: Board, clues: Clues) -> list[Rule]:
        return [NoTouching()]
