"""The path starts, or ends, on a given cell."""

from dataclasses import dataclass

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.rules.rule import Demands, Rule


@dataclass(frozen=True)
class EndsOn(Rule):
    cell: int
    is_start: bool
    clue: str

    def fault(self, board: Board, path: Path) -> str | None:
        is_met = path[0 if self.is_start else -1] == self.cell
        return None if is_met else f"it does not {'start' if self.is_start else 'end'} on {self.clue}"

    def encode(self, model: PathModel) -> None:
        model.cp.add_bool_and([(model.first if self.is_start else model.last).get(self.cell, model.false)])

    def narrow(self, board: Board) -> Board:
        smaller = board.keeping()
        if self.is_start:
            smaller.starts &= {self.cell}
        else:
            smaller.ends &= {self.cell}
        return smaller

    def add_demands(self, board: Board, demands: Demands) -> bool:
        return True
