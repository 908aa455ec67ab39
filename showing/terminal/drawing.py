"""A puzzle and its path, drawn in plain text."""

import shutil
import sys
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import zip_longest
from string import ascii_letters as _RANKS

from gridwalk.models.basics.grid import OPEN, Cell, in_rows
from gridwalk.models.board import Step
from gridwalk.models.genres.look import CellMark
from gridwalk.models.result import Result
from gridwalk.puzzle.places import find
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.showing.answers import describe_states
from gridwalk.showing.colours import Coloured, colours_of
from gridwalk.showing.looks import Look, look_of
from gridwalk.showing.terminal.canvas import ARROWS, Canvas, Stroke

SYMBOLS = "→←↓↑↖↗↙↘┃━─│┌┐└┘○●█·═║×┄┆"
TO_ASCII = str.maketrans(SYMBOLS, "><v^`',,|--|++++wb@.=Hx~:")
_FIXED = {"white": "○", "black": "●", "shaded": "█", "blocked": "#"}
_LEAPS = {"portal": "through a portal", "stairs": "by the stairs", "seam": "over the seam"}


def draw(puzzle: Puzzle, cells: Sequence[Cell] | None) -> list[str]:
    return draw_look(look_of(puzzle, cells))


def draw_result(puzzle: Puzzle, result: Result, ringed: Collection[Cell] = ()) -> list[str]:
    return [*draw_look(look_of(puzzle, result.cells, ringed)), *describe_states(result)]


def draw_look(look: Look) -> list[str]:
    """The start is in square brackets and the end in round ones. Where arrows will not do, the steps are numbered."""
    puzzle, board = look.puzzle, look.board
    order = find(board, puzzle.in_order)
    strokes = _strokes(look, look.steps)
    style = look.line if board.is_flat or look.line == "numbers" else "arrows"
    blank = {"arrows": OPEN, "numbers": "·"}.get(style, "")
    labels = [_label(look.marks[cell]) if cell in look.marks else blank for cell in range(len(board.values))]
    is_map = style == "arrows" and max(map(len, labels)) == 1 and not puzzle.walls and look.line == "arrows"
    ranked = order if style == "arrows" else ()
    legend = [] if style == "numbers" else _annotate(look, labels, ranked, strokes is None)
    # In a file or a pipe a line may be long, but not without end.
    room = shutil.get_terminal_size((80 if sys.stdout.isatty() else 240, 0)).columns
    if is_map and (max(map(len, labels)) + 3) * board.columns - 1 > room:
        return _one_character_a_cell(look, order)
    canvas = Canvas(look, style, max(1, *map(len, [*labels, *map(str, puzzle.column_counts)])), room)
    canvas.draw_board()
    canvas.draw_path([] if style == "numbers" else strokes or [])
    canvas.draw_advice(*(_strokes(look, steps) or [] for steps in (look.supposed, look.advised, look.crossed)))
    if look.has_axes:
        canvas.draw_axes()
    canvas.draw_labels(labels)
    has_gaps = style != "numbers" and (strokes is not None or style != "arrows")
    return canvas.lines(keeps_gaps=has_gaps or bool(look.advised or look.crossed)) + legend


def _label(mark: CellMark) -> str:
    if mark.kind == "arrow":
        return mark.text.translate(str.maketrans("^v<>", "↑↓←→")) or "#"
    return _FIXED.get(mark.kind, mark.text)


def _strokes(look: Look, steps: Sequence[Step]) -> list[Stroke] | None:
    """None if some step has no arrow, or a cell is entered twice. A slide is drawn all the way."""
    if len(set(look.path)) < len(look.path):
        return None
    board = look.board
    strokes: list[Stroke] = []
    ahead = {}
    for a, b in steps:
        if look.kind_of(a, b) == "illegal":
            return None
        direction = board.direction(a, b)
        if direction.kind in ("portal", "stairs"):
            continue
        if direction not in ahead:
            ahead[direction] = board.lattice.ahead(direction).tolist()
        if direction not in ARROWS or (ahead[direction][a] != b and not look.puzzle.slide):
            return None
        while a != b:
            strokes.append((a, direction))
            a = ahead[direction][a]
    return strokes


def _annotate(look: Look, labels: list[str], order: Sequence[int], are_numbered: bool) -> list[str]:
    """Adds to the labels, as in `7@3` for the value 7 at step 3. Returns what that means."""
    board = look.board
    visits = defaultdict[int, list[str]](list)
    for rank, cell in enumerate(order, 1):
        labels[cell] += f"/{rank}"
    if are_numbered:
        for step, cell in enumerate(look.path, 1):
            visits[cell].append(str(step))
    for cell, steps in visits.items():
        labels[cell] = f"{labels[cell].removeprefix(OPEN)}@{','.join(steps)}"
    legend = ["/1, /2, ... mark the cells of in_order"] if order else []
    if are_numbered and not look.path and look.steps:  # no line can show them
        legend.append("steps: " + " ".join(f"{board.name(a)}-{board.name(b)}" for a, b in look.steps))
        for cell in look.owners.keys() - look.marks.keys():
            labels[cell] = look.names[look.owners[cell]]
    for a, b, words in _leaps(look):
        if words != _LEAPS["seam"] and not are_numbered:
            labels[a], labels[b] = (labels[cell].removesuffix("*") + "*" for cell in (a, b))
            words = f"{words} (*)"
        legend.append(f"from {board.name(a)} to {board.name(b)}, {words}")
    return legend


def _leaps(look: Look) -> Iterator[tuple[int, int, str]]:
    if look.board.is_flat:
        return
    for a, b in look.steps:
        if (kind := look.kind_of(a, b)) in _LEAPS:
            yield a, b, _LEAPS[kind]


def _one_character_a_cell(look: Look, order: Sequence[int]) -> list[str]:
    board = look.board
    path = look.path
    lattice = look.board.lattice
    marks = [_label(look.marks[cell]) if cell in look.marks else OPEN for cell in range(len(board.values))]
    for a, b in look.steps:
        marks[a] = "*" if look.kind_of(a, b) == "illegal" else ARROWS.get(board.direction(a, b), "*")
    legend = [f"from {board.name(a)} to {board.name(b)}, {words}" for a, b, words in _leaps(look)]
    if path and not board.closed:
        marks[path[-1]], marks[path[0]] = ")", "["
        legend.append("[ is the start and ) the end")
    for rank, cell in enumerate(order):
        marks[cell] = _RANKS[rank % len(_RANKS)]
    if order:
        legend.append("a, b, ... mark the cells of in_order")
    lines = []
    gap = " " if lattice.is_hex else ""
    for number, row in enumerate(in_rows(marks, board.columns)):
        floor, on_floor = divmod(number, lattice.height)
        if lattice.floors > 1 and on_floor == 0:
            lines.append(f"floor {floor + 1}")
        indent = gap if on_floor % 2 else ""
        lines.append(indent + gap.join(map(str, row)))
    return lines + legend


def side_by_side(blocks: Sequence[Sequence[str]]) -> list[str]:
    """The blocks in as few rows as the terminal allows."""
    columns = shutil.get_terminal_size((120, 24)).columns
    width = max(len(line) for block in blocks for line in block) + 4
    across = max(1, (columns + 4) // width)
    lines: list[str] = []
    for first in range(0, len(blocks), across):
        for pieces in zip_longest(*blocks[first : first + across], fillvalue=""):
            colours = {
                place * width + x: colour for place, it in enumerate(pieces) for x, colour in colours_of(it).items()
            }
            lines.append(Coloured("".join(piece.ljust(width) for piece in pieces).rstrip(), colours))
        lines.append("")
    return lines[:-1]
