"""Rows that come from a spreadsheet, in which a field may be empty."""

from collections.abc import Sequence

from gridwalk.models.basics.errors import PuzzleError
from gridwalk.puzzle.text.splitting import Layout, Rows, fields_of, separator_in, trimmed

_BLANK_MARKS = {".", "0", "_", "__", "-", "?"}


def sheet_rows(lines: Sequence[str]) -> Rows | None:
    """None unless the lines are a sheet with an empty field."""
    if (separator := separator_in(lines)) is None:
        return None
    rows = {index: fields_of(line, separator) for index, line in enumerate(lines) if line.strip(" ")}
    fields = {field for row in rows.values() for field in row}
    only_indents = separator == "\t" and any(" " in field for field in fields)
    if "" not in fields or only_indents:
        return None
    width = max(map(len, rows.values()))
    rows = {index: row for index, row in rows.items() if any(row) or len(row) == width}
    if not is_rectangle(rows):  # a stray separator at the end of a line
        rows = {index: trimmed(row) for index, row in rows.items() if any(row)}
    if not is_rectangle(rows) and separator == "\t" and not all(map(all, rows.values())):
        raise PuzzleError(
            "with their empty fields, the rows differ in length; if those are cells, write . for each; "
            "if the tabs only align the cells, leave one between each two"
        )
    return rows


def is_rectangle(rows: Rows) -> bool:
    return len({*map(len, rows.values())}) <= 1


def without_padding(rows: Rows, layout: Layout) -> Rows:
    """Whole empty rows and columns at the edge are padding, unless the sheet has other blanks."""
    if "" in layout.symbols or not is_rectangle(rows) or (inner := within_the_edges(rows)) == rows:
        return rows
    fields = {field for row in inner.values() for field in row}
    lacks_blanks = layout.has_clues and fields.isdisjoint(_BLANK_MARKS)
    if "" in fields or lacks_blanks or not inner:
        raise PuzzleError(
            "a whole row or column at the edge is empty; if it is padding, delete it; "
            "if it is cells, say so with --symbol =open or the key symbols"
        )
    return inner


def within_the_edges(rows: Rows) -> Rows:
    filled = [index for index, row in rows.items() if any(row)]
    columns = [place for place, column in enumerate(zip(*rows.values(), strict=False)) if any(column)]
    if not columns:
        return {}
    return {index: row[columns[0] : columns[-1] + 1] for index, row in rows.items() if filled[0] <= index <= filled[-1]}
