"""Symbols: what the key `symbols` says, and what each cell of a grid then means."""

import re
from collections.abc import Callable, Collection, Mapping

from gridwalk.models.basics.errors import PuzzleError, quoted, suggestion
from gridwalk.models.basics.grid import BLOCKED, OPEN, Entry, Grid, Meaning, cell_name, cells_showing, is_pairs
from gridwalk.models.basics.limits import MAX_CELL_VALUE, MAX_SYMBOLS
from gridwalk.models.genres import GENRES

Symbols = tuple[tuple[str, Meaning], ...]

WORDS = ("open", "blocked", "up", "down", "left", "right")
UNKNOWN = "unknown"
_ARROWS: dict[Entry, Meaning] = {"^": "up", "v": "down", "<": "left", ">": "right"}
_BLANKS = (OPEN, "_", "__", "?", "-", "", " ")
_NUMBER = r"[+-]?[0-9]{1,13}"


def read_symbols(value: object) -> Symbols:
    """Ranges are written out. A symbol of its own wins over a range that holds it."""
    if not (isinstance(value, Mapping) or is_pairs(value)):
        raise PuzzleError(f'expected a table such as {{T = "blocked"}}, not {quoted(value)}')
    ranges: dict[str, Meaning] = {}
    singles: dict[str, Meaning] = {}
    for written, meaning in value.items() if isinstance(value, Mapping) else value:  # type: ignore[attr-defined]
        symbols = symbol_range(str(written))
        numbers = symbol_range(meaning) if isinstance(meaning, str) else None
        if numbers and len(numbers) != len(symbols or " "):
            raise PuzzleError(f"{quoted(written)} and {quoted(meaning)} are not equally many")
        if symbols:
            ranges |= zip(symbols, map(_meaning, numbers or [meaning] * len(symbols)), strict=True)
        else:
            singles[plain_symbol(str(written))] = _meaning(meaning)
        if len(ranges) > MAX_SYMBOLS:
            raise PuzzleError(f"they are past the limit of {MAX_SYMBOLS:,} symbols")
    return tuple((ranges | singles).items())


def symbols_named(written: str) -> list[str]:
    """Where a key takes a symbol: that symbol, or each of a range. `@1` is the number 1, which is no row."""
    bare = written[1:] if written.startswith("@") and len(written) > 1 and not written.startswith("@..") else written
    return symbol_range(bare) or [plain_symbol(bare) if bare != written else bare]


def plain_symbol(written: str) -> str:
    """A number as a grid's cell would show it."""
    return str(int(written)) if re.fullmatch(_NUMBER, written) else written


def symbol_range(written: str) -> list[str] | None:
    if numbers := re.fullmatch(rf"({_NUMBER})\.\.({_NUMBER})", written.strip()):
        first, last = int(numbers[1]), int(numbers[2])
    elif letters := re.fullmatch(r"([^.])\.\.([^.])", written):
        first, last = ord(letters[1]), ord(letters[2])
    else:
        return None
    if abs(last - first) >= MAX_SYMBOLS:
        raise PuzzleError(f"{quoted(written)} is past the limit of {MAX_SYMBOLS:,} symbols")
    way = 1 if first <= last else -1
    return [str(each) if numbers else chr(each) for each in range(first, last + way, way)]


def _meaning(written: object) -> Meaning:
    word = written.strip().lower() if isinstance(written, str) else ""
    if word in WORDS:
        return word
    if isinstance(written, str) and _is_a_clue(written.strip()):
        return written.strip()
    number = int(word) if re.fullmatch(_NUMBER, word) else written
    if type(number) is not int or abs(number) > MAX_CELL_VALUE:
        raise PuzzleError(f"{quoted(written)} is neither a cell's value nor a known word; {suggestion(word, WORDS)}")
    return number


def _is_a_clue(symbol: str) -> bool:
    """Such as a pearl. In a genre of pairs any symbol would be one."""
    return any(genre.meaning(symbol) for genre in GENRES.values() if not genre.has_pairs)


def meanings_in(
    grid: Grid, symbols: Symbols, named: Collection[str], clue: Callable[[Entry], Meaning | None] | None = None
) -> dict[Entry, Meaning]:
    """For each different entry: an integer, or one of `WORDS`.

    `named` are the symbols of ends and the like. `clue` knows a genre's, and an entry that it does not know is then
    `UNKNOWN`, for the genre to refuse in its own words.
    """
    said = dict(symbols)
    present = {entry for row in grid for entry in row}
    blanks = [mark for mark in _BLANKS if mark in present and mark not in said and mark not in named]
    usual = dict(_ARROWS)
    if clue:
        usual = {entry: clue(entry) or UNKNOWN for entry in present}
    usual |= {OPEN: "open", BLOCKED: "blocked", **dict.fromkeys(blanks if len(blanks) == 1 else (), "open")}
    usual |= dict.fromkeys(set(named) - {BLOCKED}, "open")
    meanings = {entry: said.get(str(entry), entry if isinstance(entry, int) else usual.get(entry)) for entry in present}
    unknown = {entry for entry, meaning in meanings.items() if meaning is None}
    if unknown:
        cell, entry = next(cells_showing(grid, unknown))
        others = " and ".join(_shown(mark) for mark in blanks if mark != entry)
        cause = f"but the grid also marks a blank with {others}" if entry in blanks else "which has no meaning yet"
        advice = f"say what it is, as in --symbol {quoted(f'{entry}=open')} or the key symbols"
        if unknown.issuperset(grid[0]):
            advice += "; --skip-lines passes over a header"
        raise PuzzleError(f"grid: cell {cell_name(cell)} is {_shown(entry)}, {cause}; {advice}", "grid", cell[0])
    return meanings  # type: ignore[return-value]


def _shown(entry: Entry) -> str:
    return quoted(entry) if entry else "an empty field"
