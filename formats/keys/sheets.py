"""Rows that come from a spreadsheet, in which a field may be empty."""

import csv
from collections.abc import Sequence
from contextlib import suppress

_KEEP = "if they are cells, say so with --symbol =open"


def sheet_rows(
    lines: Sequence[str], keeps_empty: bool, doubts: list[str], has_clues: bool = False
) -> dict[int, list[str]] | None:
    """The fields of each row by its line's index, or None if the lines are no rectangle with an empty field."""
    delimiter = next((mark for mark in ";,\t" if any(mark in line for line in lines)), None)
    if delimiter is None:
        return None
    rows: dict[int, list[str]] = {}
    with suppress(csv.Error):
        rows = {index: _fields(line, delimiter) for index, line in enumerate(lines) if line.strip(" ")}
    fields = [each for row in rows.values() for each in row]
    if "" not in fields or (delimiter == "\t" and any(" " in each for each in fields)):
        return None
    if len({*map(len, rows.values())}) > 1:
        if delimiter == "\t" and any("" in row[: len(row) - 1] and any(row) for row in rows.values()):
            doubts.append(
                f"the rows have different numbers of tabs, so empty fields are left out; even them up, and {_KEEP}"
            )
        return None
    needs_blanks = has_clues and not {".", "0", "_", "-"}.intersection(fields)
    return rows if keeps_empty else _without_padding(rows, delimiter == "\t", needs_blanks, doubts)


def has_holes(lines: Sequence[str]) -> bool:
    """Below the first line, it is a spreadsheet with an empty field among its values."""
    rows = [row for row in list((sheet_rows(lines, True, []) or {}).values())[1:] if any(row)]
    return any(any(column) and not all(column) for column in zip(*rows, strict=True))


def _fields(line: str, delimiter: str) -> list[str]:
    return [each.strip() for each in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))]


def _without_padding(
    rows: dict[int, list[str]], has_tabs: bool, needs_blanks: bool, doubts: list[str]
) -> dict[int, list[str]]:
    """Where empty fields stand among values they are all cells. Otherwise whole empty lines may be mere padding."""
    filled = [index for index, row in rows.items() if any(row)]
    columns = [place for place, column in enumerate(zip(*rows.values(), strict=True)) if any(column)]
    width = len(next(iter(rows.values())))
    if needs_blanks or not filled or any(not rows[index][place] for index in filled for place in columns):
        if filled and (columns[0], columns[-1], filled[0], filled[-1]) != (0, width - 1, min(rows), max(rows)):
            doubts.append("an empty row or column at the edge is read as open cells; delete it, or say --symbol =open")
        return rows
    kept_columns = columns if has_tabs else range(columns[-1] + 1)  # tabs may only indent and align
    kept = {
        index: [row[place] for place in kept_columns] for index, row in rows.items() if filled[0] <= index <= filled[-1]
    }
    if len(kept) < len(rows) or len(kept_columns) < width:
        what = "columns" if len(kept_columns) < width else "rows at the top or the bottom"
        doubts.append(f"the empty {what} are left out; {_KEEP}")
    if len(kept) > len(filled) or len(kept_columns) > len(columns):
        doubts.append("an empty row or column is read as open cells; delete it, or say --symbol =open")
    return kept
