"""The number that a path spells. It is too long for one integer, so it is settled by length, then by digit."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import Expression, Flags, PathModel
from gridwalk.models.encodings.places import place_layers
from gridwalk.models.measures.measure import Measure
from gridwalk.models.number import spelling

_AS_TEXT = bytes.maketrans(bytes(range(10)), b"0123456789")


def spelled(board: Board, path: Path) -> str:
    """The digits passed, leading zeros included."""
    return bytes(map(board.values.__getitem__, path)).translate(_AS_TEXT).decode()


def significant(board: Board, path: Path) -> str:
    """The number without its leading zeros: empty for the value zero."""
    return spelled(board, path).lstrip("0")


def as_integer(digits: str) -> int:
    """`int` refuses more than 4,300 digits."""
    return int(Decimal(digits))


def remainder_of(digits: str, divisor: int) -> int:
    """By long division in large steps, as one integer of thousands of digits is slow to make."""
    left = 0
    for piece in (digits[first : first + 200] for first in range(0, len(digits), 200)):
        left = (left * 10 ** len(piece) + int(piece)) % divisor
    return left


def in_decimal(number: int) -> str:
    """So does `str`."""
    return str(Decimal(number))


@dataclass(frozen=True)
class Number(Measure):
    is_spelled = True

    def value(self, board: Board, path: Path) -> int:
        return as_integer(spelled(board, path))

    def shown(self, board: Board, path: Path) -> str:
        return spelled(board, path) if significant(board, path) else "0"

    def encode(self, model: PathModel) -> Expression:
        raise TypeError("only the number's stages have an encoding")

    def stages(self, board: Board, best_path: Callable[[], Path]) -> Iterator[Measure]:
        yield SignificantLength()
        for place in range(len(significant(board, best_path()))):
            yield DigitAfter(significant(board, best_path())[:place])


@dataclass(frozen=True)
class SignificantLength(Measure):
    def __str__(self) -> str:
        return "significant length"

    def value(self, board: Board, path: Path) -> int:
        return len(significant(board, path))

    def encode(self, model: PathModel) -> Expression:
        return spelling.significant_length(model)


@dataclass(frozen=True)
class DigitAfter(Measure):
    """The next significant digit, in a model where the earlier stages have fixed the length and these digits."""

    digits: str

    def __str__(self) -> str:
        return f"digit {len(self.digits) + 1}"

    def value(self, board: Board, path: Path) -> int:
        return int(significant(board, path)[len(self.digits)])

    def encode(self, model: PathModel) -> Expression:
        layer = self._layer(model)
        return model.weighted(list(layer.values()), [model.board.values[cell] for cell in layer])

    def _layer(self, model: PathModel) -> Flags:
        """For each cell that may spell this digit: it does."""
        board = model.board

        def make() -> Flags:
            if not self.digits:
                return spelling.place_first_digit(model, spelling.first_digits(board))
            earlier = DigitAfter(self.digits[:-1])._layer(model)
            here = {cell: flag for cell, flag in earlier.items() if board.values[cell] == int(self.digits[-1])}
            return place_layers(model, here, [board.steps_from(here)])[0]

        return model.once((self, "layer"), make)
