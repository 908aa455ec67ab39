"""How lines of text fall into cells: apart by spaces, in a spreadsheet's fields, or packed one to a character."""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field

from gridwalk.formats.keys.cells import EXPONENT, INTEGER, as_grid
from gridwalk.formats.keys.sheets import sheet_rows
from gridwalk.models.errors import PuzzleError, quoted
from gridwalk.models.grid import BLOCKED, OPEN, Grid
from gridwalk.models.limits import MAX_CELLS, MAX_LINE_LENGTH

_WALL = re.compile(r"#\S|\S#|([^\w\s.]|[A-Za-z])\1\1|\+-+\+")
"""Part of a drawn wall, which no grid of spaced cells holds."""


@dataclass(frozen=True)
class Layout:
    """What the user has said about how a grid is written."""

    packed: bool | None = None
    symbols: frozenset[str] = frozenset()
    """Those that have been given a meaning. With "" among them, a sheet's empty edges are cells too."""
    has_clues: bool = False
    """It is a named puzzle's. That has more than one column, so a word alone on each line is a packed row."""
    doubts: list[str] = field(default_factory=list)
    """Filled in while reading: where the text could also mean something else, and what would settle that."""


def split_row(line: str) -> list[str]:
    """The fields of a line, apart by white space, or by a spreadsheet's semicolons or commas.

    One line has one kind of separator, so `1,000 2,000` is refused later rather than read as four cells.
    """
    separator = ";" if ";" in line else "," if "," in line else None
    # The cap keeps an endless line from filling memory; what is left over fails the limit on cells.
    fields = line.split(separator, MAX_CELLS)
    if separator or '"' in line:
        fields = list(map(str.strip, fields))
        fields = list(map(_unquoted, fields)) if '"' in line else fields
        while fields and not fields[-1]:
            fields.pop()
    return fields


def _unquoted(text: str) -> str:
    return text[1:-1].strip() if len(text) >= 2 and text[0] == text[-1] == '"' else text


def read_grid(written: object, layout: Layout | None = None) -> Grid:
    """A grid from a text block or a list of rows."""
    layout = layout or Layout()
    rows = written.splitlines() if isinstance(written, str) else _as_list(written)
    if not isinstance(rows, list | tuple):
        raise PuzzleError(f"expected a text block or a list of rows, not {quoted(written)}")
    if all(isinstance(row, str) for row in rows):
        return as_grid(list(split_lines(rows, layout).values()))
    fields: list[Sequence[object]] = []
    for number, row in enumerate(map(_as_list, rows), 1):
        if not isinstance(row, str | list | tuple):
            raise PuzzleError(f"row {number} should be text or a list of cells, not {quoted(row)}", row=number)
        fields += split_lines([row], Layout(layout.packed)).values() if isinstance(row, str) else [list(row)]
    return as_grid(fields)


def _as_list(value: object) -> object:
    """A NumPy array as lists."""
    return value.tolist() if hasattr(value, "tolist") else value


def split_lines(lines: Sequence[str], layout: Layout) -> dict[int, list[str]]:
    """The fields of each line that is a row, by the line's index."""
    if max(map(len, lines), default=0) > MAX_LINE_LENGTH or sum(map(len, lines)) > 2 * MAX_LINE_LENGTH:
        raise PuzzleError(f"the grid is past the limit of {MAX_CELLS:,} cells")
    if layout.packed:
        return _packed(lines)
    if (rows := sheet_rows(lines, "" in layout.symbols, layout.doubts, layout.has_clues)) is not None:
        return rows
    rows = {index: fields for index, line in enumerate(lines) if (fields := split_row(line))}
    if layout.packed is False:
        return rows
    words = [fields[0] for fields in rows.values() if len(fields) == 1]
    is_packed = layout.has_clues and len({*map(len, words)}) == 1
    if len(words) == len(rows) and all(map(_is_one_cell, words)) and not is_packed:
        if len({*map(len, words)}) == 1 and len(words[0]) > 1 and all(map(str.isdigit, words)):
            layout.doubts.append(
                "each row is read as one number; if each digit is a cell, say so with --packed or the key packed"
            )
        return rows
    is_map = len(words) == len(rows)
    cells = {
        index: list(fields[0]) if len(fields) == 1 and (is_map or not _is_one_cell(fields[0])) else fields
        for index, fields in rows.items()
    }
    return _packed(lines) if not is_map and _has_spaces_for_corridors(lines, cells, layout) else cells


def _has_spaces_for_corridors(lines: Sequence[str], cells: dict[int, list[str]], layout: Layout) -> bool:
    """Taken as gaps between cells, its spaces leave rows of different lengths, or pieces of wall for cells."""
    drawn = [lines[index].rstrip() for index in cells]
    is_boxed = max(map(len, drawn)) == len(drawn[0]) or len(drawn[0].lstrip()) + 2 >= max(map(len, drawn))
    if not is_boxed or any(mark in line for line in drawn for mark in ",;\t") or not any(map(_WALL.search, drawn)):
        return False
    fields = {field for row in cells.values() for field in row} - layout.symbols
    is_ragged = len({*map(len, cells.values())}) > 1
    return any(map(_WALL.search, fields)) or (is_ragged and all(len(field) == 1 for field in fields))


def _is_one_cell(word: str) -> bool:
    return word in (OPEN, BLOCKED, "__") or len(word) == 1 or bool(INTEGER.fullmatch(word) or EXPONENT.fullmatch(word))


def _packed(lines: Sequence[str]) -> dict[int, list[str]]:
    """A space inside a row is a cell too. An editor may have trimmed those at its end."""
    kept = {index: line.rstrip() for index, line in enumerate(lines) if line.strip()}
    rows = textwrap.dedent("\n".join(kept.values())).split("\n")
    width = max(map(len, rows))
    if width > 1 and all(set(row[1::2]) <= set(" \t,;") for row in rows):
        raise PuzzleError("the cells are set apart, so the grid is not packed")
    has_spaces = any(" " in row for row in rows)
    return {index: list(row.ljust(width * has_spaces)) for index, row in zip(kept, rows, strict=False)}
