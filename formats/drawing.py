"""A path drawn on its grid in plain text. It uses no colour."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import zip_longest

from gridwalk.models.board import Board
from gridwalk.models.grid import OPEN, Cell
from gridwalk.models.puzzle import Puzzle

_ARROWS = {(0, 1): "→", (0, -1): "←", (1, 0): "↓", (-1, 0): "↑"}
SYMBOLS = "→←↓↑┃━"
TO_ASCII = str.maketrans(SYMBOLS, "><v^|-")


def draw(puzzle: Puzzle, cells: Sequence[Cell] | None) -> list[str]:
    """The start is in square brackets and the end in round ones. Where arrows will not do, steps are numbered."""
    board = Board(puzzle)
    path = [board.index(cell) for cell in cells or ()]
    steps = board.steps_along(path) if path else []
    has_arrows = len(set(path)) == len(path) and all(board.move(a, b) in _ARROWS for a, b in steps)
    labels = [str(entry) for entry in board.entries] if has_arrows else _numbered(board, path)
    width = max(map(len, labels))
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
    return lines


def _numbered(board: Board, path: list[int]) -> list[str]:
    """Labels such as `7@3`, the value 7 at step 3."""
    visits: dict[int, list[str]] = defaultdict(list)
    for step, cell in enumerate(path, 1):
        visits[cell].append(str(step))
    return [
        f"{'' if entry == OPEN else entry}@{','.join(visits[cell])}" if cell in visits else str(entry)
        for cell, entry in enumerate(board.entries)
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
