"""`distinct`: no value is on the path twice."""

from collections import defaultdict
from dataclasses import dataclass

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.rules.rule import Demands, Rule


@dataclass(frozen=True)
class Distinct(Rule):
    remembers_route = False

    def fault(self, board: Board, path: Path) -> str | None:
        seen: set[int] = set()
        for step, cell in enumerate(path, 1):
            if board.values[cell] in seen:
                return f"step {step} repeats the value {board.values[cell]}"
            seen.add(board.values[cell])
        return None

    def encode(self, model: PathModel) -> None:
        for cells in alike(model.board):
            model.cp.add(model.count(model.used.get(cell, model.false) for cell in cells) <= 1)

    def blocks(self, board: Board, path: Path) -> bool:
        return any(board.values[cell] == board.values[path[-1]] for cell in path[:-1])

    def add_demands(self, board: Board, demands: Demands) -> bool:
        demands.longest = min(demands.longest, len(alike(board)))
        return False


def alike(board: Board) -> list[list[int]]:
    """The cells, in groups of one value."""
    groups: dict[int, list[int]] = defaultdict(list)
    for cell in board.cells:
        groups[board.values[cell]].append(cell)
    return list(groups.values())
