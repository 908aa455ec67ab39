"""`Legend`: a puzzle's grid as its symbols, keys and genre explain it."""

from functools import cached_property
from string import ascii_letters

from gridwalk.models.basics.grid import OPEN, Entry, Grid, Meaning
from gridwalk.models.genres import GENRES
from gridwalk.puzzle.keys import Keys
from gridwalk.puzzle.text.symbols import WORDS, meanings_in, symbols_named
from gridwalk.puzzle.traits import cells_by_key


def legend_of(puzzle: Keys) -> "Legend":
    """It is kept with the puzzle. It is no field, so it takes no part in JSON or in comparisons."""
    if "_legend" not in puzzle.__dict__:
        puzzle.__dict__["_legend"] = Legend(puzzle)
    legend: Legend = puzzle.__dict__["_legend"]
    return legend


class Legend:
    def __init__(self, puzzle: Keys) -> None:
        self.genre = GENRES.get(puzzle.genre or "")
        self.has_pairs = bool(puzzle.pairs or (self.genre and self.genre.has_pairs))
        self.is_on_corners = self.genre is not None and self.genre.is_on_corners
        self.clues = {symbol: it for symbol, it in puzzle.symbols if isinstance(it, str) and it not in WORDS}
        """The symbols that stand for a genre's clues, as 1 may for a white pearl."""
        self._symbols = tuple((symbol, it) for symbol, it in puzzle.symbols if symbol not in self.clues)
        items = [item for _, item in cells_by_key(puzzle, "ends", "cells", "partners") if isinstance(item, str)]
        self.named = {symbol for item in items for symbol in symbols_named(item)}
        """The symbols by which keys name cells."""
        letters = [letter for letter in ascii_letters if letter not in self.named] if puzzle.base > 10 else []
        self._letters = [(letter, int(letter, 36)) for letter in letters]
        """Past base 10, a letter that no key names is a digit."""
        self.written: Grid = puzzle.grid or (_open_grid(*puzzle.size) if puzzle.size else ())
        """In full where the puzzle gives only its size, and with its clues' usual symbols."""
        if self.clues:
            self.written = tuple(tuple(self.clues.get(str(entry), entry) for entry in row) for row in self.written)

    @property
    def rows(self) -> Grid:
        """The cells that the path runs on. They are the grid's, or else its corners."""
        grid = self.written
        return _open_grid(len(grid) + 1, len(grid[0]) + 1) if grid and self.is_on_corners else grid

    @cached_property
    def meanings(self) -> dict[Entry, Meaning]:
        """What each different entry of the grid stands for."""
        return meanings_in(
            self.written, (*self._letters, *self._symbols), self.named, self.genre.meaning if self.genre else None
        )


def _open_grid(rows: int, columns: int) -> Grid:
    return ((OPEN,) * columns,) * rows
