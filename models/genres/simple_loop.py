"""Simple loop: one loop through every open cell."""

from gridwalk.models.board import Board
from gridwalk.models.genres.genre import Clues, Genre
from gridwalk.models.rules.rule import Rule
from gridwalk.models.rules.visit import Visit


class SimpleLoop(Genre):
    name = "simple-loop"
    rule = "A loop through every open cell."
    cells_are = ". and #"
    keys = {"closed": True}

    def clues(self, board: Board) -> Clues:
        """What it asks for is the open cells."""
        return {cell: f"the open cell {board.name(cell)}" for cell in board.cells}

    def rules(self, board: Board, clues: Clues) -> list[Rule]:
        return [Visit(tuple(clues))]
