"""Number snake: from corner to corner, through each value exactly once."""

from gridwalk.models.basics.limits import MAX_CELL_VALUE
from gridwalk.models.board import Board
from gridwalk.models.genres.genre import Clues, Genre
from gridwalk.models.rules.cell_count import CellCount
from gridwalk.models.rules.distinct import alike
from gridwalk.models.rules.rule import Rule


class NumberSnake(Genre):
    name = "number-snake"
    rule = "A path that passes each value of the grid exactly once."
    cells_are = "integers and #"
    keys = {"start": "top-left", "end": "bottom-right"}
    numbers = range(-MAX_CELL_VALUE, MAX_CELL_VALUE + 1)
    marks = ("blocked",)
    line = "wide"

    def clues(self, board: Board) -> Clues:
        """A clue is a value, wherever it stands."""
        return {value: f"the value {value}" for value in sorted({board.values[cell] for cell in board.cells})}

    def rules(self, board: Board, clues: Clues) -> list[Rule]:
        groups = {board.values[cells[0]]: frozenset(cells) for cells in alike(board)}
        return [CellCount(groups[value], 1, name) for value, name in clues.items()]
