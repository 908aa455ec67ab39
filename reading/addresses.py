"""puzz.link addresses, both ways: `...?GENRE/COLUMNS/ROWS/CELLS`. Nothing is fetched, so any host's copy will do."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from string import ascii_lowercase, digits
from urllib.parse import unquote

from gridwalk.models.basics.errors import InputError, PuzzleError, plural, quoted
from gridwalk.models.basics.grid import BLOCKED, OPEN, Entry, in_rows, require_size
from gridwalk.models.basics.limits import MAX_MODEL_CELLS
from gridwalk.models.genres import GENRES
from gridwalk.models.genres.masyu import PEARLS
from gridwalk.models.genres.yajilin import arrow_in
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.puzzle import Puzzle, implied_keys
from gridwalk.puzzle.traits import keys_in_force

MOST_IN_A_CLUE = 0xFFF

_DIGITS = digits + ascii_lowercase
_PEARLS, _BLOCKS = ".wb", ".#"
_ARROWS = "#^v<>"
"""By their numbers. 0 is a clue without an arrow, which says nothing."""

_ADDRESS = re.compile(r"\s*+(?:https?://|(?:[\w-]++\.)++[a-z]++/[\w./-]*+\?)\S*+\s*+", re.IGNORECASE)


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
        number = int(token, 36)
        for place in reversed(range(width)):
            yield kinds[number // len(kinds) ** place % len(kinds)]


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
        run = found[0]
        if run[0] == OPEN:
            return _DIGITS[15 + len(run)]
        return _DIGITS[int(run[0]) + 5 * run.count(OPEN)]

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
            opening = {1: f"{arrow}", 2: f"{arrow + 5}", 3: f"-{arrow}"}[len(count)]
            parts.append((opening + count) * times)
    return "".join(parts)


def read_numbers(text: str) -> Iterator[Entry]:
    """g to z is 1 to 20 blanks. A number is hexadecimal, after a - if it has two digits, or a + if three."""
    for token in _tokens(text, r"[0-9a-z]|-[0-9a-f]{2}|\+[0-9a-f]{3}"):
        if token >= "g":
            yield from [OPEN] * (int(token, 36) - 15)
        else:
            yield abs(int(token, 16))


def write_numbers(cells: Sequence[Entry]) -> str:
    def spelled(number: int) -> str:
        hexadecimal = f"{number:x}"
        return {1: "", 2: "-", 3: "+"}[len(hexadecimal)] + hexadecimal

    numbers = (cell if isinstance(cell, str) else spelled(cell) for cell in cells)
    return re.sub(r"\.{1,20}", lambda blanks: _DIGITS[15 + len(blanks[0])], "".join(numbers))


def _tokens(text: str, pattern: str) -> Iterator[str]:
    for found in re.finditer(f"({pattern})|.", text, re.DOTALL):
        if found[1] is None:
            raise PuzzleError(f"its cells cannot be read from {quoted(text[found.start() :], 20)} on")
        yield found[1]


@dataclass(frozen=True)
class _Form:
    genre: str
    names: tuple[str, ...]
    """What an address may call it. The first is written."""
    read: Callable[[str], Iterator[Entry]]
    write: Callable[[Sequence[Entry]], str]
    padding: int
    """How many blank cells the last character may add beyond the grid."""
    looks: str = ""
    """The flags that change only how the puzzle is drawn."""


_FORMS = (
    _Form("masyu", ("masyu", "mashu", "pearl"), read_pearls, write_pearls, 2),
    _Form("slitherlink", ("slither", "slitherlink"), read_counts, write_counts, 2),
    _Form("yajilin", ("yajilin", "yajirin"), read_arrows, write_arrows, 0, looks="b"),
    _Form("simple-loop", ("simpleloop",), read_blocks, write_blocks, 4),
    _Form("numberlink", ("numlin", "numberlink"), read_numbers, write_numbers, 0),
    _Form("flow", ("arukone",), read_numbers, write_numbers, 0),
)


def is_address(text: str) -> bool:
    return _ADDRESS.fullmatch(text) is not None


def read_address(address: str) -> dict[str, object]:
    """The keys of its puzzle."""
    query = unquote(address.strip().partition("?")[2].partition("#")[0])
    name, *parts = re.sub(r"^([\w-]++=[^&/]*+&)*+", "", query).rstrip("/").split("/")
    name = re.sub(r"_(edit|play)$", "", name.lower())
    if not (form := next((form for form in _FORMS if name in form.names), None)):
        known = ", ".join(form.names[0] for form in _FORMS)
        if name in GENRES:
            advice = f"type it out as a puzzle file, like the one that `gridwalk examples {name}` prints"
            raise PuzzleError(f"Gridwalk solves {name}, but cannot read its address; {advice}")
        cause = f"the genre {quoted(name)} is not known" if name else "no puzzle follows a '?'"
        raise PuzzleError(f"{cause}; an address can be read for {known}")
    if name == "arukone" and parts[:1] == ["e"]:  # cells may stay empty
        form = next(form for form in _FORMS if form.genre == "numberlink")
        parts = parts[1:]
    while parts and parts[0] and not parts[0][0].isdigit() and parts[0][0] != "-":
        flag = parts.pop(0)
        if set(flag) - set(form.looks):
            raise PuzzleError(f"the flag {quoted(flag)} marks a variant of {form.genre} whose rules are not known")
    is_blank = len(parts) == 2 and query.endswith("//")  # with one slash it may have been cut short
    has_sides = all(re.fullmatch("0*[1-9][0-9]{0,19}", side) for side in parts[:2])
    if not (has_sides and (len(parts) == 3 or is_blank)):
        raise PuzzleError(f"after the genre should come COLUMNS/ROWS/CELLS, not {quoted('/'.join(parts))}")
    columns, rows = (int(side.lstrip("0")) for side in parts[:2])
    require_size(rows, columns, MAX_MODEL_CELLS)
    cells: list[Entry] = []
    for cell in [OPEN] * (rows * columns) if is_blank else form.read(parts[2]):
        cells.append(cell)
        if len(cells) > rows * columns + (form.padding if cell == OPEN else 0):
            raise PuzzleError(f"it holds more cells than {rows} rows of {columns}")
    if len(cells) < rows * columns:
        raise PuzzleError(f"it is cut short: it holds {plural(len(cells), 'cell')} of {rows * columns}")
    return {"genre": form.genre, "grid": in_rows(cells[: rows * columns], columns)}


def write_address(puzzle: Puzzle) -> str:
    if not (form := next((form for form in _FORMS if form.genre == puzzle.genre), None)):
        raise InputError(f"an address can be written only for {', '.join(form.genre for form in _FORMS)}")
    implied = {"genre": puzzle.genre, **implied_keys(dict(puzzle))}
    if more := [key for key in keys_in_force(puzzle) if getattr(puzzle, key) != implied.get(key)]:
        raise InputError(f"an address has no room for the key {more[0]}, and would be another puzzle without it")
    grid = legend_of(puzzle).written
    meanings = legend_of(puzzle).meanings
    numbers = _pair_numbers(list(board_of(puzzle).pairs))
    cells = [numbers.get(str(entry)) or _plainly(form, entry, meanings[entry]) for entry in chain(*grid)]
    return f"https://puzz.link/p?{form.names[0]}/{len(grid[0])}/{len(grid)}/{form.write(cells)}"


def _pair_numbers(names: list[str]) -> dict[str, int]:
    """An address has only numbers. Other symbols get theirs by their order."""
    are_numbers = all(name.isdecimal() and 0 < int(name) <= MOST_IN_A_CLUE for name in names)
    return {name: int(name) if are_numbers else rank for rank, name in enumerate(names, 1)}


def _plainly(form: _Form, entry: Entry, meaning: Entry) -> Entry:
    if form.genre == "masyu" and entry in PEARLS and meaning == "open":
        return PEARLS[entry][0]
    if form.genre == "yajilin" and (arrow := arrow_in(entry)):
        if meaning == "blocked" and arrow[0] <= MOST_IN_A_CLUE:
            return f"{arrow[0]}{arrow[1]}"
    elif meaning == "open" or (meaning == 0 and form.write is write_numbers):
        return OPEN
    elif meaning == "blocked" and form.genre in ("yajilin", "simple-loop"):
        return BLOCKED
    elif form.genre == "slitherlink":
        return meaning
    raise InputError(f"an address of {form.genre} has no way to write the cell {quoted(str(entry))}")
