"""Zip: cover the grid, from 1 through the numbers in order to the last."""

from collections.abc import Iterator, Mapping

from gridwalk.models.basics.grid import Entry
from gridwalk.models.basics.limits import MAX_CELL_VALUE
from gridwalk.models.board import Board, Path
from gridwalk.models.genres.genre import Clues, SettableGenre, named
from gridwalk.models.genres.look import Marks, numbers_above_zero
from gridwalk.models.rules.in_order import InOrder
from gridwalk.models.rules.remembering import ends_on
from gridwalk.models.rules.rule import Rule
from gridwalk.models.rules.visit import Visit


class Zip(SettableGenre):
    name = "zip"
    rule = "A path through every open cell that starts on 1, meets the numbers in order, and ends on the last."
    cells_are = "the numbers from 1 up, 0 or . for a blank, and #"
    numbers = range(MAX_CELL_VALUE + 1)
    line = "thick"

    def faults(self, board: Board) -> Iterator[str]:
        cells = list(self.clues(board))
        if not cells:
            yield "zip needs a 1 to start on"
        for wanted, cell in enumerate(cells, 1):
            if (value := board.values[cell]) != wanted:
                cause = "a second time" if value < wanted else f"but no cell is {wanted}"
                yield f"zip's clues are 1, 2, 3 and so on, each once; cell {board.name(cell)} is {value}, {cause}"

    def look(self, board: Board, path: Path) -> Marks:
        return numbers_above_zero(board, "badge")

    def clues(self, board: Board) -> Clues:
        return named(board, sorted((cell for cell in board.cells if board.values[cell]), key=board.values.__getitem__))

    def rules(self, board: Board, clues: Clues) -> list[Rule]:
        every = list(self.clues(board))
        ends = [
            ends_on(cell, is_start, clues[cell])
            for cell, is_start in ((every[0], True), (every[-1], False))
            if cell in clues
        ]
        return [*ends, InOrder(tuple(cell for cell in every if cell in clues)), Visit(tuple(board.cells))]

    def clues_on(self, board: Board, path: Path) -> dict[int, Entry]:
        return {cell: step for step, cell in enumerate(path, 1)}

    def written(self, clues: Mapping[int, Entry]) -> Mapping[int, Entry]:
        return {cell: rank for rank, cell in enumerate(sorted(clues, key=lambda cell: int(clues[cell])), 1)}
