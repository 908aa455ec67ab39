"""Rows that are written one at a time: in columns, or as CSV."""

import csv
import io
from collections.abc import Iterable, Mapping

from gridwalk.showing.safe_text import printable

_BEGINS_A_FORMULA = ("=", "+", "-", "@")


def as_text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.3f}".rstrip("0").rstrip(".")
    return "-" if cell is None else str(cell)


class Columns:
    """A column that turns out too narrow is wider from then on."""

    def __init__(self, widths: Mapping[str, int]) -> None:
        self.widths = dict(widths)

    def header(self) -> str:
        return self.line({name: name for name in self.widths})

    def line(self, record: Mapping[str, object]) -> str:
        texts = {name: as_text(record[name]) for name in self.widths}
        self.widths = {name: max(width, len(texts[name])) for name, width in self.widths.items()}
        return "  ".join(text.ljust(self.widths[name]) for name, text in texts.items()).rstrip()


def csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="").writerow(map(_inert, cells))
    return line.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet would run text that begins like a formula, unless an apostrophe stands before it."""
    if not isinstance(cell, str):
        return cell
    return f"'{printable(cell)}" if cell.lstrip().startswith(_BEGINS_A_FORMULA) else printable(cell)
