"""What can be measured along a path. Numbers stay text, because they run to thousands of digits."""

from itertools import pairwise

from gridwalk.models.board import Board, Path


def total(board: Board, path: Path) -> int:
    return sum(board.values[cell] for cell in path)


def turns(board: Board, path: Path) -> int:
    moves = [board.move(a, b) for a, b in board.steps_along(path)]
    return sum(a != b for a, b in pairwise(moves + moves[:1] if board.closed else moves))


def number(board: Board, path: Path) -> str:
    """The digits passed, leading zeros included."""
    return "".join(map(str, map(board.values.__getitem__, path)))


def significant(board: Board, path: Path) -> str:
    """The number without its leading zeros: empty for the value zero."""
    return number(board, path).lstrip("0")


def magnitude(digits: str) -> tuple[int, str]:
    """A key that orders spelled numbers by their value."""
    digits = digits.lstrip("0")
    return len(digits), digits


def remainder(digits: str, divisor: int) -> int:
    left = 0
    for digit in digits:
        left = (left * 10 + int(digit)) % divisor
    return left
