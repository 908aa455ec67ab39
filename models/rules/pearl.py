"""A loop goes straight through a cell or turns on it, and does the opposite just beside it."""

from dataclasses import dataclass

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import Flag, PathModel
from gridwalk.models.rules.rule import Demands, Rule

_AXES = ((0, 1), (1, 0))


@dataclass(frozen=True)
class Pearl(Rule):
    cell: int
    turns: bool
    """If so, the loop goes straight on both sides of it. If not, it turns on at least one side."""
    clue: str

    def fault(self, board: Board, path: Path) -> str | None:
        beside = board.neighbours_on(path)
        if self.cell not in beside:
            return f"it misses {self.clue}"
        here, *sides = (board.is_turn(beside[c][0], c, beside[c][1]) for c in (self.cell, *beside[self.cell]))
        if here != self.turns:
            return f"it {'turns on' if here else 'goes straight through'} {self.clue}"
        if any(sides) == self.turns:
            return f"it turns {'right beside' if self.turns else 'on neither side of'} {self.clue}"
        return None

    def encode(self, model: PathModel) -> None:
        cp = model.cp
        if self.turns:
            model.because(f"the loop turns on {self.clue}, and goes straight through the next cell each way", self.cell)
        else:
            model.because(f"the loop goes straight through {self.clue}, and turns just before or after", self.cell)
        cp.add_bool_and([model.used.get(self.cell, model.false)])
        for down, right in _AXES:
            far_back, back, ahead, far_ahead = (self._edge(model, down, right, away) for away in (-2, -1, 0, 1))
            if self.turns:
                cp.add_exactly_one([back, ahead])
                cp.add_implication(back, far_back)
                cp.add_implication(ahead, far_ahead)
            else:
                cp.add(back == ahead)
                cp.add_bool_or([~far_back, ~back, ~far_ahead])

    def _edge(self, model: PathModel, down: int, right: int, away: int) -> Flag:
        """Along the line through the cell: the edge from `away` cells on to the next."""
        board = model.board
        row, column = model.board.cell(self.cell)
        a, b = (board.at(row + n * down, column + n * right) for n in (away, away + 1))
        return model.false if a is None or b is None else model.edges.get((a, b), model.false)

    def add_demands(self, board: Board, demands: Demands) -> bool:
        demands.cells.add(self.cell)
        return False
