"""Numberlink: join each two equal symbols by a path. Flow also fills every cell."""

from collections import Counter
from collections.abc import Mapping
from string import ascii_letters

from gridwalk.models.basics.grid import BLOCKED, Entry, Meaning
from gridwalk.models.basics.limits import MAX_CELL_VALUE
from gridwalk.models.board import Board, Path
from gridwalk.models.genres.genre import Clues, SettableGenre
from gridwalk.models.genres.look import BLANKS, Marks, numbers_above_zero
from gridwalk.models.rules.joins import Joins
from gridwalk.models.rules.rule import Rule


class Numberlink(SettableGenre):
    name = "numberlink"
    rule = "Join each two equal numbers by a path. No two paths share a cell."
    cells_are = "numbers or symbols that each show twice, one mark for a blank, and #"
    numbers = range(MAX_CELL_VALUE + 1)
    has_pairs = True
    shortest_side = 3

    def meaning(self, symbol: Entry) -> Meaning | None:
        return "open" if isinstance(symbol, str) and symbol.strip() not in (*BLANKS, BLOCKED) else None

    def look(self, board: Board, path: Path) -> Marks:
        return numbers_above_zero(board, "clue")

    def clues(self, board: Board) -> Clues:
        return {start: f"the pair {name}" for name, (start, _) in board.pairs.items()}

    def rules(self, board: Board, clues: Clues) -> list[Rule]:
        """The pairs shape the board, so none can be left out here."""
        return [Joins()]

    def clues_on(self, board: Board, path: Path) -> dict[int, Entry]:
        return dict.fromkeys((path[0], path[-1]), path[0])

    def written(self, clues: Mapping[int, Entry]) -> Mapping[int, Entry]:
        """The pairs that are whole, numbered as a reader meets them."""
        whole = [clue for clue, times in Counter(clues[cell] for cell in sorted(clues)).items() if times == 2]
        return {cell: whole.index(clue) + 1 for cell, clue in clues.items() if clue in whole}


class Flow(Numberlink):
    name = "flow"
    rule = "Join each two equal letters by a path. No two paths share a cell, and every cell is filled."
    keys = {"visit_all": True}

    def written(self, clues: Mapping[int, Entry]) -> Mapping[int, Entry]:
        numbered = super().written(clues)
        letters = ascii_letters.swapcase()
        if len(numbered) > 2 * len(letters):
            return numbered
        return {cell: letters[int(number) - 1] for cell, number in numbered.items()}
