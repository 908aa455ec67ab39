"""Exactly so many of these cells are on the path, or off it."""

from dataclasses import dataclass

from gridwalk.models.basics.errors import plural
from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.rules.rule import Rule


@dataclass(frozen=True)
class CellCount(Rule):
    cells: frozenset[int]
    wanted: int
    clue: str
    """The clue that asks for this, in words."""
    counts_shaded: bool = False
    """It counts the cells that the path leaves out."""
    at: int | None = None
    """Where the clue stands, if on a cell."""

    def fault(self, board: Board, path: Path) -> str | None:
        counted = len(self.cells.difference(path) if self.counts_shaded else self.cells.intersection(path))
        return None if counted == self.wanted else f"{self.clue} has {self._in_words(counted)}, not {self.wanted}"

    def _in_words(self, count: int) -> str:
        return plural(count, "shaded cell") if self.counts_shaded else f"{plural(count, 'cell')} on the path"

    def encode(self, model: PathModel) -> None:
        cells = sorted(self.cells) if self.at is None else [self.at]
        model.because(f"{self.clue} asks for {self._in_words(self.wanted)}", *cells)
        if 0 <= self._on_path <= len(self.cells):
            model.cp.add(model.count(model.used.get(cell, model.false) for cell in self.cells) == self._on_path)
        else:
            model.impossible()

    def blocks(self, board: Board, path: Path) -> bool:
        return path[-1] in self.cells and len(self.cells.intersection(path)) > self._on_path

    @property
    def _on_path(self) -> int:
        return len(self.cells) - self.wanted if self.counts_shaded else self.wanted


def line_counts(counts: tuple[int | str, ...], board: Board, line: str) -> list[Rule]:
    """`row_counts` or `column_counts`, for the `line` "row" or "column"."""
    lines: list[set[int]] = [set() for _ in counts]
    for cell in board.cells:
        lines[board.cell(cell)[line == "column"] - 1].add(cell)
    numbered = enumerate(zip(lines, counts, strict=True), 1)
    return [CellCount(frozenset(cells), n, f"{line} {place}") for place, (cells, n) in numbered if isinstance(n, int)]
