"""`in_order`: these cells are on the path, in this order."""

from dataclasses import dataclass
from itertools import pairwise

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.carrying import carry
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.rules.rule import Demands, Rule
from gridwalk.models.rules.trackers import Tracker
from gridwalk.models.rules.visit import Visit


@dataclass(frozen=True)
class InOrder(Rule):
    cells: tuple[int, ...]
    remembers_route = False

    def fault(self, board: Board, path: Path) -> str | None:
        if missed := Visit(self.cells).fault(board, path):
            return missed
        for a, b in pairwise(self.cells):
            if path.index(b) < path.index(a):
                return f"it reaches cell {board.name(b)} before cell {board.name(a)}"
        return None

    def encode(self, model: PathModel) -> None:
        """The path carries the count of the listed cells that it has passed."""
        Visit(self.cells).encode(model)
        rank = {cell: index for index, cell in enumerate(self.cells)}
        before = {
            cell: model.integer(rank.get(cell, 0), rank.get(cell, len(rank)), "passed", cell)
            for cell in model.paced(model.used)
        }
        carry(model, before, {cell: passed + int(cell in rank) for cell, passed in before.items()})
        for cell, last in model.last.items():
            model.cp.add(before[cell] + int(cell in rank) == len(rank)).only_enforce_if(last)

    def blocks(self, board: Board, path: Path) -> bool:
        return path[-1] in self.cells[1:] and self.cells[self.cells.index(path[-1]) - 1] not in path

    def add_demands(self, board: Board, demands: Demands) -> bool:
        demands.cells.update(self.cells)
        return False

    def tracker(self, board: Board) -> Tracker:
        rank = {cell: index for index, cell in enumerate(self.cells)}

        def onto(passed: int, cell: int) -> int | None:
            return passed if cell not in rank else passed + 1 if rank[cell] == passed else None

        return Tracker(
            lambda cell: onto(0, cell), lambda passed, a, b, turned: onto(passed, b), lambda n, cell: n == len(rank)
        )
