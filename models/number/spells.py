"""The path spells these digits, after any leading zeros. It holds a finished number objective at its optimum."""

from dataclasses import dataclass
from functools import cached_property

from gridwalk.models.basics.errors import quoted
from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.encodings.places import narrowed
from gridwalk.models.number import spelling
from gridwalk.models.number.measure import DIGITS, significant
from gridwalk.models.rules.rule import Demands, Rule


@dataclass(frozen=True)
class Spells(Rule):
    digits: str
    remembers_route = False

    @cached_property
    def values(self) -> list[int]:
        return list(map(DIGITS.index, self.digits))

    def fault(self, board: Board, path: Path) -> str | None:
        return None if significant(board, path) == self.digits else f"it does not spell {quoted(self.digits)}"

    def encode(self, model: PathModel) -> None:
        board, digits = model.board, self.values
        for digit in range(1, board.base):
            model.cp.add(
                model.total([int(value == digit) for value in board.values].__getitem__) == digits.count(digit)
            )
        if not digits:
            return
        model.cp.add(spelling.significant_length(model) == len(digits))
        if len({board.values[cell] for cell in board.cells}) == 1:
            return  # with a single digit on the board, the length says it all
        cells_of = {digit: {cell for cell in board.cells if board.values[cell] == digit} for digit in set(digits)}
        layers = [spelling.first_digits(board) & cells_of[digits[0]]]
        for digit in model.paced(digits[1:]):
            layers.append(board.steps_from(layers[-1]) & cells_of[digit])
        layers[-1] &= board.ends
        # The zeros at the end need no layers: the other digits are used up before them.
        spelling.place_digits(model, narrowed(board, layers, model.check_clock)[: len(self.digits.rstrip("0"))])

    def narrow(self, board: Board) -> Board:
        usable = {0, *self.values}
        if usable.issuperset(board.values):
            return board
        return board.keeping(cell for cell in board.cells if board.values[cell] in usable)

    def is_said_by_narrowing(self, board: Board) -> bool:
        return not self.digits

    def blocks(self, board: Board, path: Path) -> bool:
        return not self.digits.startswith(significant(board, path))

    def add_demands(self, board: Board, demands: Demands) -> bool:
        if not self.digits:
            return False
        total = sum(self.values)
        demands.shortest = max(demands.shortest, len(self.digits))
        demands.least_sum, demands.most_sum = max(demands.least_sum, total), min(demands.most_sum, total)
        return False
