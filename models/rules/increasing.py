"""`increasing`: each value is above the one before."""

from dataclasses import dataclass
from itertools import pairwise

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.rules.rule import Demands, Rule


@dataclass(frozen=True)
class Increasing(Rule):
    def fault(self, board: Board, path: Path) -> str | None:
        for step, (a, b) in enumerate(pairwise(path), 2):
            if board.values[b] <= board.values[a]:
                return f"step {step} does not rise: {board.values[b]} follows {board.values[a]}"
        return None

    def encode(self, model: PathModel) -> None:
        values = model.board.values
        model.cp.add_bool_and([~arc for (a, b), arc in model.arcs.items() if values[b] <= values[a]])

    def narrow(self, board: Board) -> Board:
        return board.keeping(step=lambda a, b: board.values[b] > board.values[a])

    def add_demands(self, board: Board, demands: Demands) -> bool:
        return True
