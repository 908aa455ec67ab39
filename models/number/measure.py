"""The number that a path spells. It is too long for one integer, so it is settled by length, then by digit."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import Decimal

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.model import Expression, Flags, PathModel
from gridwalk.models.encodings.places import place_layers
from gridwalk.models.measures.measure import Measure
from gridwalk.models.number import spelling

DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
_AS_TEXT = bytes.maketrans(bytes(range(len(DIGITS))), DIGITS.encode())
_AT_A_TIME = 200


def spelled(board: Board, path: Path) -> str:
    """The digits passed, leading zeros included."""
    return bytes(map(board.values.__getitem__, path)).translate(_AS_TEXT).decode()


def significant(board: Board, path: Path) -> str:
    """The number without its leading zeros: empty for the value zero."""
    return spelled(board, path).lstrip("0")


def as_integer(digits: str, base: int = 10, modulus: int | None = None) -> int:
    """In large steps, as `int` refuses more than 4,300 digits, and a remainder is quicker without the whole."""
    if digits.startswith("-"):
        return -as_integer(digits[1:], base)
    number = 0
    for first in range(0, len(digits), _AT_A_TIME):
        piece = digits[first : first + _AT_A_TIME]
        number = number * base ** len(piece) + int(piece, base)
        if modulus:
            number %= modulus
    return number


def in_base(number: int, base: int = 10) -> str:
    """`str` refuses as many."""
    if base == 10 or number <= 0:
        return str(Decimal(number))
    digits = []
    while number:
        number, digit = divmod(number, base)
        digits.append(DIGITS[digit])
    return "".join(reversed(digits))


@dataclass(frozen=True)
class Number(Measure):
    is_spelled = True

    def value(self, board: Board, path: Path) -> int:
        return as_integer(spelled(board, path), board.base)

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
        return int(significant(board, path)[len(self.digits)], board.base)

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
            here = {
                cell: flag for cell, flag in earlier.items() if board.values[cell] == int(self.digits[-1], board.base)
            }
            return place_layers(model, here, [board.steps_from(here)])[0]

        return model.once((self, "layer"), make)
