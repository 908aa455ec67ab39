"""Numbrix: number the cells so that consecutive numbers share a side. In a Hidato, a corner will do."""

from gridwalk.models.basics.grid import Entry
from gridwalk.models.basics.limits import MAX_CELL_VALUE
from gridwalk.models.board import Board, Path
from gridwalk.models.genres.genre import Clues, SettableGenre, named
from gridwalk.models.genres.look import CellMark, Marks, numbers_above_zero
from gridwalk.models.rules.numbered import Numbered
from gridwalk.models.rules.rule import Rule
from gridwalk.models.rules.visit import Visit


class Numbrix(SettableGenre):
    name = "numbrix"
    rule = "Number every open cell, from 1 up, so that each number shares a side with the next."
    cells_are = "step numbers, 0 or . for a blank, and #"
    numbers = range(MAX_CELL_VALUE + 1)
    line = "numbers"

    def look(self, board: Board, path: Path) -> Marks:
        filled_in = {cell: CellMark("filled in", str(step)) for step, cell in enumerate(path, 1)}
        return filled_in | numbers_above_zero(board, "clue")

    def clues(self, board: Board) -> Clues:
        return named(board, [cell for cell in board.cells if board.values[cell]])

    def rules(self, board: Board, clues: Clues) -> list[Rule]:
        return [Numbered(tuple(sorted((board.values[cell], cell) for cell in clues))), Visit(tuple(board.cells))]

    def clues_on(self, board: Board, path: Path) -> dict[int, Entry]:
        return {cell: step for step, cell in enumerate(path, 1)}


class Hidato(Numbrix):
    name = "hidato"
    keys = {"moves": "king"}
    rule = "Number every open cell, from 1 up, so that each number shares a side or a corner with the next."
