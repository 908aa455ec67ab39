"""A path drawn on its grid in plain text."""

import shutil
import sys
from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest
from string import ascii_letters as _RANKS

from gridwalk.formats.drawing_named import draw_named
from gridwalk.formats.looks import has_look
from gridwalk.models.board import Board
from gridwalk.models.grid import BLOCKED, OPEN, Cell
from gridwalk.models.puzzle import Puzzle

_ARROWS = {(0, 1): "→", (0, -1): "←", (1, 0): "↓", (-1, 0): "↑"}
SYMBOLS = "→←↓↑┃━─│┌┐└┘○●█·"
TO_ASCII = str.maketrans(SYMBOLS, "><v^|--|++++wb@.")


def draw(puzzle: Puzzle, cells: Sequence[Cell] | None) -> list[str]:
    """The start is in square brackets and the end in round ones. Where arrows will not do, steps are numbered."""
    board = Board(puzzle)
    if has_look(puzzle) and not (puzzle.walls and puzzle.genre in ("hidato", "numbrix")):
        return draw_named(board, cells or ())
    path = [board.index(cell) for cell in cells or ()]
    steps = board.steps_along(path) if path else []
    has_arrows = len(set(path)) == len(path) and all(board.move(a, b) in _ARROWS for a, b in steps)
    labels, order = [_label(board, cell) for cell in range(len(board.values))], board.find(puzzle.in_order)
    is_map = max(map(len, labels)) == 1 and not puzzle.walls
    for rank, cell in enumerate(order, 1):
        labels[cell] += f"/{rank}"
    labels = labels if has_arrows else _numbered(labels, path)
    width = max(map(len, labels))
    # In a file or a pipe a line may be long, but not without end.
    if (
        is_map
        and (width + 3) * board.columns - 1 > shutil.get_terminal_size((80 if sys.stdout.isatty() else 240, 0)).columns
    ):
        return _one_character_a_cell(board, path, order)
    boxes = [f" {label:>{width}} " for label in labels]
    if path and not board.closed:
        boxes[path[-1]] = f"({boxes[path[-1]][1:-1]})"
        boxes[path[0]] = f"[{boxes[path[0]][1:-1]}]"

    # Cells stand at even rows and columns of the canvas, and what lies between two cells at odd ones.
    between: dict[tuple[int, int], str] = {}
    for a, b in puzzle.walls:
        if (b[0] - a[0], b[1] - a[1]) in _ARROWS:
            between[a[0] + b[0] - 2, a[1] + b[1] - 2] = "┃" if a[0] == b[0] else "━" * (width + 2)
    for i, j in steps if has_arrows else ():
        a, b = board.cell(i), board.cell(j)
        arrow = _ARROWS[board.move(i, j)]
        between[a[0] + b[0] - 2, a[1] + b[1] - 2] = arrow if a[0] == b[0] else f"{arrow:>{width + 1}} "
    lines = []
    for y in range(2 * board.rows - 1):
        pieces = [
            between.get((y, x), " " if x % 2 else " " * (width + 2))
            if x % 2 or y % 2
            else boxes[y // 2 * board.columns + x // 2]
            for x in range(2 * board.columns - 1)
        ]
        if (line := "".join(pieces).rstrip()) or has_arrows:
            lines.append(line)
    return lines + ["/1, /2, ... mark the cells of in_order"] * bool(order)


def _label(board: Board, cell: int) -> str:
    """A blocked cell always looks blocked, and a blank one open."""
    return BLOCKED if board.entries[cell] == BLOCKED else board.symbol(cell).strip() or OPEN


def _one_character_a_cell(board: Board, path: list[int], order: Sequence[int]) -> list[str]:
    marks = [_label(board, cell) for cell in range(len(board.values))]
    for a, b in board.steps_along(path) if path else ():
        marks[a] = _ARROWS.get(board.move(a, b), "*")
    legend = []
    if path and not board.closed:
        marks[path[-1]], marks[path[0]] = ")", "["
        legend.append("[ is the start and ) the end")
    for rank, cell in enumerate(order):
        marks[cell] = _RANKS[rank % len(_RANKS)]
    legend += ["a, b, ... mark the cells of in_order"] * bool(order)
    return ["".join(marks[first : first + board.columns]) for first in range(0, len(marks), board.columns)] + legend


def _numbered(labels: list[str], path: list[int]) -> list[str]:
    """Labels such as `7@3`, the value 7 at step 3."""
    visits: dict[int, list[str]] = defaultdict(list)
    for step, cell in enumerate(path, 1):
        visits[cell].append(str(step))
    return [
        f"{label.removeprefix(OPEN)}@{','.join(visits[cell])}" if cell in visits else label
        for cell, label in enumerate(labels)
    ]


def side_by_side(blocks: Sequence[Sequence[str]], columns: int) -> list[str]:
    """The blocks in as few rows as a terminal of this many columns allows."""
    width = max(len(line) for block in blocks for line in block) + 4
    across = max(1, (columns + 4) // width)
    lines: list[str] = []
    for first in range(0, len(blocks), across):
        for pieces in zip_longest(*blocks[first : first + across], fillvalue=""):
            lines.append("".join(piece.ljust(width) for piece in pieces).rstrip())
        lines.append("")
    return lines[:-1]
