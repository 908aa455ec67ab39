"""`visit` and `visit_all`: these cells are on the path."""

from dataclasses import dataclass

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.rules.rule import Demands, Rule


@dataclass(frozen=True)
class Visit(Rule):
    cells: tuple[int, ...]

    def fault(self, board: Board, path: Path) -> str | None:
        missed = set(self.cells).difference(path)
        return f"it misses cell {board.name(min(missed))}" if missed else None

    def encode(self, model: PathModel) -> None:
        model.cp.add_bool_and([model.used.get(cell, model.false) for cell in self.cells])

    def add_demands(self, board: Board, demands: Demands) -> bool:
        demands.cells.update(self.cells)
        return True
