"""`Genre`: a named puzzle. It says what a grid's clues are, and which rules they stand for."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from typing import ClassVar

from gridwalk.models.basics.grid import Entry, Meaning
from gridwalk.models.board import Board, Path
from gridwalk.models.genres.look import LineStyle, Marks, as_written
from gridwalk.models.rules.rule import Rule

Clues = Mapping[int, str]
"""Each clue, mostly by its cell, with its name in words."""


class Genre(ABC):
    name: ClassVar[str]
    rule: ClassVar[str]
    """The rules in a sentence."""
    cells_are: ClassVar[str]
    """What a grid may show, for a message."""
    keys: ClassVar[Mapping[str, object]] = {}
    """The keys that it sets, unless the puzzle does."""
    numbers: ClassVar[range] = range(0)
    """The integers that a cell may hold."""
    marks: ClassVar[tuple[str, ...]] = ("open", "blocked")
    is_on_corners: ClassVar[bool] = False
    """The path runs on the cells' corners, so the board has a row and a column more than the grid."""
    needs_square_steps: ClassVar[bool] = False
    has_pairs: ClassVar[bool] = False
    """Each number or symbol marks the two ends of one of several paths."""
    line: ClassVar[LineStyle] = "thin"

    def look(self, board: Board, path: Path) -> Marks:
        """What its cells show, once this path is drawn."""
        return as_written(board)

    def meaning(self, symbol: Entry) -> Meaning | None:
        """What a symbol that is one of its clues is to the path: open or blocked."""
        return None

    def faults(self, board: Board) -> Iterator[str]:
        """Why the clues together have no meaning."""
        return iter(())

    @abstractmethod
    def clues(self, board: Board) -> Clues: ...

    @abstractmethod
    def rules(self, board: Board, clues: Clues) -> list[Rule]:
        """The rules with only these clues. Fewer clues never allow fewer paths."""


class SettableGenre(Genre):
    """A genre that `make` can set."""

    shortest_side: ClassVar[int] = 2

    @abstractmethod
    def clues_on(self, board: Board, path: Path) -> dict[int, Entry]:
        """Every clue that is true of this path on an empty board, by its cell in the grid."""

    def written(self, clues: Mapping[int, Entry]) -> Mapping[int, Entry]:
        """Some of those clues, as a grid shows them."""
        return clues


def named(board: Board, cells: Collection[int]) -> Clues:
    return {cell: f"the {board.symbol(cell)} at {board.name(cell)}" for cell in cells}
