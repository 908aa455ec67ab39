"""A map: one character to a cell. If it is drawn with spaces, they are its floor."""

import re
import textwrap
from collections.abc import Sequence

from gridwalk.models.basics.errors import PuzzleError
from gridwalk.puzzle.text.cells import INTEGER
from gridwalk.puzzle.text.splitting import Layout, Rows, separator_in

_SET_APART = re.compile(r"\S(?: \S)+")
_THREE_ALIKE = re.compile(r"([^\w\s.]|[A-Za-z])\1\1")
_FLOOR_OR_VALUE = re.compile("[0-9.]")
_MOST_GAPS_IN_A_RIM = 0.2


def is_map(lines: Sequence[str], layout: Layout) -> bool:
    """Its spaces, commas and quotes are cells, and do not part them."""
    if layout.packed is not None:
        return layout.packed
    drawn = [line.strip() for line in lines if line.strip()]
    if not drawn or layout.is_hex:
        return False
    if any(mark in line for mark in layout.symbols & {*',;"'} for line in drawn):
        return True
    if _has_only_walls_and_marks(drawn, layout):
        return not _is_set_apart(lines, layout)
    return _has_walls_round_corridors(drawn, layout)


def _has_only_walls_and_marks(lines: Sequence[str], layout: Layout) -> bool:
    """Then nothing but the space can be its floor."""
    allowed = layout.walls | {mark for mark in layout.marks if not mark.isdigit()} | {" "}
    return all(allowed.issuperset(line) for line in lines)


def _is_set_apart(lines: Sequence[str], layout: Layout) -> bool:
    """Rows such as `S # E` may be cells with a space between each two, and no floor at all."""
    rows = list(_without_margins(lines).values())
    if len({*map(len, rows)}) > 1 or not all(map(_SET_APART.fullmatch, rows)):
        return False
    has_a_wall = not layout.walls.isdisjoint("".join(rows))
    has_a_row_of_spaces = any(line.isspace() and len(line) >= len(rows[0]) for line in lines)
    if layout.is_bare and (has_a_wall or has_a_row_of_spaces):
        raise PuzzleError("its spaces could be the floor (--packed), or only set the cells apart (--no-packed)")
    return True


def _has_walls_round_corridors(drawn: Sequence[str], layout: Layout) -> bool:
    """Split at its spaces, it would have pieces of wall for cells, or rows of different lengths."""
    text = "\n".join(drawn)
    if " " not in text or separator_in(drawn):
        return False
    walls = {wall for wall in layout.walls if not wall.isdigit()} | {*_THREE_ALIKE.findall(text)}

    def is_piece_of_wall(word: str) -> bool:
        return len(word) > 1 and not walls.isdisjoint(word) and word not in layout.known and not INTEGER.fullmatch(word)

    rows = [line.split() for line in drawn]
    without_pieces = [line for line in drawn if not any(map(is_piece_of_wall, line.split()))]
    if len(without_pieces) == len(drawn) or _is_table_of_numbers(rows, walls):
        return False
    has_few_walls = sum(map(text.count, walls)) <= len(_FLOOR_OR_VALUE.findall(text))
    others_are_spaced = {len(line.split()) for line in without_pieces} == {max(map(len, rows))} != {1}
    if has_few_walls and others_are_spaced and len(without_pieces) == len(drawn) - 1:
        return False  # a space is missing in one row
    widths = {len(row) if len(row) > 1 else len(row[0]) for row in rows}  # a word by itself may be a packed row
    spaced_words = [word for row in rows if len(row) > 1 for word in row]
    return len(widths) > 1 or any(map(is_piece_of_wall, spaced_words))


def _is_table_of_numbers(rows: list[list[str]], walls: set[str]) -> bool:
    """There a wall may be drawn as ##, to be as wide as the numbers."""
    others = {word for row in rows for word in row if not walls.issuperset(word)}
    is_rectangle = len({*map(len, rows)}) == 1
    return is_rectangle and bool(others) and all(map(INTEGER.fullmatch, others))


def map_rows(lines: Sequence[str], layout: Layout) -> Rows:
    rows = _without_margins(lines)
    if not rows:
        return {}
    width = max(map(len, rows.values()))
    if _has_only_walls_and_marks(list(rows.values()), layout):
        return _with_the_floor(lines, rows, layout)
    if width > 1 and all(set(row[1::2]) <= set(" \t,;") - layout.symbols for row in rows.values()):
        raise PuzzleError("the cells are set apart, so the grid is not packed")
    if any(" " in row for row in rows.values()):
        return _with_the_floor(lines, rows, layout)
    return {index: list(row) for index, row in rows.items()}


def _without_margins(lines: Sequence[str]) -> dict[int, str]:
    """The lines that show something, without their common indentation and the spaces at their ends."""
    shown = {index: line.rstrip() for index, line in enumerate(lines) if line.strip()}
    return dict(zip(shown, textwrap.dedent("\n".join(shown.values())).split("\n"), strict=False))


def _with_the_floor(lines: Sequence[str], shown: dict[int, str], layout: Layout) -> Rows:
    """A line of spaces is a row too. An editor may have trimmed the spaces at the end of any row."""
    top, bottom = min(shown), max(shown)
    indent = len(lines[top].rstrip()) - len(shown[top])
    rows: dict[int, str] = {}
    for index in range(top, bottom + 1):
        if len(lines[index]) > indent:
            rows[index] = shown.get(index, "")
        elif layout.floors == 1:
            advice = "for a row of floor, put spaces in it; otherwise delete it, or give each grid its own file"
            raise PuzzleError(f"the line after row {len(rows)} is blank; {advice}")
    rows = _padded(rows)
    whole = _with_margins(lines, rows, indent, layout)
    if whole == rows or _has_a_rim(list(rows.values())):
        return {index: list(row) for index, row in rows.items()}
    if " " not in layout.symbols:
        advice = "if they are only a margin, delete them; if they are floor, say so with --symbol ' =open'"
        raise PuzzleError(f"a whole row or column at the edge is spaces; {advice} or the key symbols")
    return {index: list(row) for index, row in whole.items()}


def _padded(rows: dict[int, str]) -> dict[int, str]:
    width = max(map(len, rows.values()))
    return {index: row.ljust(width) for index, row in rows.items()}


def _with_margins(lines: Sequence[str], rows: dict[int, str], indent: int, layout: Layout) -> dict[int, str]:
    """The rows with the spaces round them that could be floor. Stray spaces do not fill up a rectangle."""
    has_tabs = "\t" in lines[min(rows)][:indent]
    left = indent if layout.is_text_block or has_tabs else 0
    typed = {index: line[left:] for index, line in enumerate(lines) if line[left:]}
    if len({*map(len, typed.values())}) == 1 and not any("\t" in line for line in typed.values()):
        return typed
    return {index: " " * (indent - left) + row for index, row in rows.items()}


def _has_a_rim(rows: list[str]) -> bool:
    """It is walled in, but for a gap or two. What lies round it is then no part of it."""
    if len(rows) < 3 or len(rows[0]) < 3:
        return False
    rim = rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows[1:-1])
    return rim.count(" ") <= _MOST_GAPS_IN_A_RIM * len(rim)
