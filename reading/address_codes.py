"""How the cells of a puzz.link address are spelled, row by row. The format is that of the editor pzprjs."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from string import ascii_lowercase, digits

from gridwalk.models.basics.errors import PuzzleError, quoted
from gridwalk.models.basics.grid import BLOCKED, OPEN, Entry

MOST_IN_A_CLUE = 0xFFF

_DIGITS = digits + ascii_lowercase
_PEARLS, _BLOCKS = ".wb", ".#"
_ARROWS = "#^v<>"
"""By their numbers. 0 is a clue without an arrow, which says nothing."""


def read_pearls(text: str) -> Iterator[Entry]:
    return _read_packed(text, _PEARLS, 3)


def write_pearls(cells: Sequence[Entry]) -> str:
    return _write_packed(cells, _PEARLS, 3)


def read_blocks(text: str) -> Iterator[Entry]:
    return _read_packed(text, _BLOCKS, 5)


def write_blocks(cells: Sequence[Entry]) -> str:
    return _write_packed(cells, _BLOCKS, 5)


def _read_packed(text: str, kinds: str, width: int) -> Iterator[Entry]:
    """A character is a number of `width` digits, in the base of as many kinds as a cell has."""
    for token in _tokens(text, f"[{_DIGITS[: len(kinds) ** width]}]"):
        yield from (kinds[int(token, 36) // len(kinds) ** place % len(kinds)] for place in reversed(range(width)))


def _write_packed(cells: Sequence[Entry], kinds: str, width: int) -> str:
    numbers = "".join(str(kinds.index(str(cell))) for cell in cells)
    groups = (numbers[first : first + width].ljust(width, "0") for first in range(0, len(numbers), width))
    return "".join(_DIGITS[int(group, len(kinds))] for group in groups)


def read_counts(text: str) -> Iterator[Entry]:
    """0 to e is a count and up to two blanks, g to z is 1 to 20 blanks, and a dot is a clue without a number."""
    for token in _tokens(text, "[0-9a-eg-z.]"):
        if token == "." or token >= "g":
            yield from [OPEN] * (1 if token == "." else int(token, 36) - 15)
        else:
            blanks, count = divmod(int(token, 16), 5)
            yield count
            yield from [OPEN] * blanks


def write_counts(cells: Sequence[Entry]) -> str:
    def spelled(found: re.Match[str]) -> str:
        return _DIGITS[int(found[0][0]) + 5 * (len(found[0]) - 1) if found[0][0] != OPEN else 15 + len(found[0])]

    return re.sub(r"[0-4]\.{0,2}|\.{1,20}", spelled, "".join(map(str, cells)))


def read_arrows(text: str) -> Iterator[Entry]:
    """a to z is 1 to 26 blanks. A clue is its arrow and its count in hexadecimal, of one, two or three digits."""
    for token in _tokens(text, "[a-z]|[0-4][0-9a-f.]|[5-9][0-9a-f]{2}|-[0-4][0-9a-f]{3}"):
        if token.isalpha():
            yield from [OPEN] * (int(token, 36) - 9)
        else:
            arrow = _ARROWS[int(token.lstrip("-")[0]) % 5]
            count = token.lstrip("-")[1:]
            yield BLOCKED if arrow == BLOCKED or count == "." else f"{int(count, 16)}{arrow}"


def write_arrows(cells: Sequence[Entry]) -> str:
    parts = []
    for cell, run in groupby(map(str, cells)):
        times = len(list(run))
        if cell == OPEN:
            parts += [_DIGITS[9 + min(26, left)] for left in range(times, 0, -26)]
        elif cell == BLOCKED:
            parts.append("0." * times)
        else:
            arrow = _ARROWS.index(cell[-1])
            count = f"{int(cell[:-1]):x}"
            parts.append(({1: f"{arrow}", 2: f"{arrow + 5}", 3: f"-{arrow}"}[len(count)] + count) * times)
    return "".join(parts)


def read_numbers(text: str) -> Iterator[Entry]:
    """g to z is 1 to 20 blanks. A number is hexadecimal, after a - if it has two digits, or a + if three."""
    for token in _tokens(text, r"[0-9a-z]|-[0-9a-f]{2}|\+[0-9a-f]{3}"):
        yield from [OPEN] * (int(token, 36) - 15) if token >= "g" else [abs(int(token, 16))]


def write_numbers(cells: Sequence[Entry]) -> str:
    numbers = (cell if isinstance(cell, str) else ["", "-", "+"][len(f"{cell:x}") - 1] + f"{cell:x}" for cell in cells)
    return re.sub(r"\.{1,20}", lambda blanks: _DIGITS[15 + len(blanks[0])], "".join(numbers))


def _tokens(text: str, pattern: str) -> Iterator[str]:
    for found in re.finditer(f"({pattern})|.", text, re.DOTALL):
        if found[1] is None:
            raise PuzzleError(f"its cells cannot be read from {quoted(text[found.start() :], 20)} on")
        yield found[1]
