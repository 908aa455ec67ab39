"""A row to a line, perhaps under a line that gives the size."""

from dataclasses import replace
from itertools import pairwise

from gridwalk.formats.contest import is_digits
from gridwalk.formats.grids.arrays import Rows
from gridwalk.formats.keys.rows import Layout, split_lines, split_row
from gridwalk.formats.keys.sheets import has_holes
from gridwalk.formats.text import Text
from gridwalk.models.errors import PuzzleError
from gridwalk.models.limits import MAX_CELLS


def read(text: Text, layout: Layout, may_have_header: bool) -> Rows:
    lines = text.content.split("\n", 4 * MAX_CELLS)
    if len(lines) > 4 * MAX_CELLS:
        raise PuzzleError(f"the grid is past the limit of {MAX_CELLS:,} cells")
    top = next((index for index, line in enumerate(lines) if line.strip()), 0)
    sides = [int(word) for word in words] if _is_size(words := split_row(lines[top][:100])) else []
    has_gap = "\t\t" in lines[top].rstrip() or lines[top].startswith("\t")  # as a spreadsheet's row may, but no size
    if may_have_header and sides and not has_gap and (rows := _under_a_size(text, lines, top, sides, layout)):
        return rows
    cells = split_lines(lines, layout)
    gaps = [a + 2 for a, b in pairwise(cells) if b > a + 1]
    if 0 < len(gaps) < len(cells) - 1:  # a blank line after every row is only double spacing
        layout.doubts.append(f"line {gaps[0]} is blank, but the rows above and below it are read as one grid")
    return [(index + 1, fields) for index, fields in cells.items()]


def _is_size(words: list[str]) -> bool:
    return len(words) in (1, 2) and all(is_digits(word) and len(word) < 7 and word[0] != "0" for word in words)


def _under_a_size(text: Text, lines: list[str], top: int, sides: list[int], layout: Layout) -> Rows | None:
    """The rows below the first line, if it gives their size. That size also says whether they are packed."""
    below = [""] * (top + 1) + lines[top + 1 :]
    is_word_a_line = all(len(line.split()) <= 1 and "," not in line and ";" not in line for line in below)
    shape = (0, 0)
    for packed in [False, True] if layout.packed is None and is_word_a_line else [layout.packed]:
        trial = replace(layout, packed=packed, doubts=[])
        rows = split_lines(below, trial)
        shape = len(rows), max(map(len, rows.values()), default=0)
        if sorted(shape) != sorted(sides * 2 if len(sides) == 1 else sides):
            continue
        if shape[1] == len(sides) and not packed:
            layout.doubts.append(
                f"line {top + 1} is read as cells; say --skip-lines {top + 1} if it is the size, or 0 if not"
            )
            return None
        layout.doubts.extend(trial.doubts)
        if has_holes(lines):
            layout.doubts.append(f"line {top + 1} is read as the size; say --skip-lines 0 if it is a row of the sheet")
        return [(index + 1, fields) for index, fields in rows.items()]
    if len(sides) == 2 and shape[1] > max(2, 1 + sum(map(lines[top].count, ",;\t"))):
        cause = f"this looks like a size, {sides[0]} by {sides[1]}, but the rows below are {shape[0]} by {shape[1]}"
        raise text.error(top + 1, f"{cause}; --skip-lines {top + 1} passes over it")
    return None
