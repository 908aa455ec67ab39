"""A named puzzle in plain text, with its path as a line."""

import shutil
from collections.abc import Sequence

from gridwalk.formats.looks import Look, Mark, look_of
from gridwalk.models.board import Board
from gridwalk.models.grid import Cell

_FIXED = {"white": "○", "black": "●", "shaded": "█", "blocked": "#"}
_JOINS = {"LR": "─", "DU": "│", "DR": "┌", "DL": "┐", "RU": "└", "LU": "┘"}
_SIDES = {(0, -1): "L", (0, 1): "R", (-1, 0): "U", (1, 0): "D"}
_ARROWS = str.maketrans("^v<>", "↑↓←→")


def draw_named(board: Board, cells: Sequence[Cell]) -> list[str]:
    look, puzzle = look_of(board, cells), board.puzzle
    path = [board.index(cell) for cell in cells]
    steps = board.steps_along(path) if path else []
    labels = {cell: _label(mark) for cell, mark in look.marks.items()}
    if look.line == "numbers":
        return _numbers(board, look, bool(path))
    if any(board.move(a, b) not in _SIDES for a, b in steps):
        labels |= {cell: f"{labels.get(cell, '')}@{step}" for step, cell in enumerate(path, 1)}
        steps = []
    widest = max(map(len, [*labels.values(), *map(str, puzzle.column_counts), "."]))
    is_roomy = (widest + 3) * board.columns <= shutil.get_terminal_size((200, 0)).columns
    pitch = max(4, widest + 2 + widest % 2) if is_roomy else widest + 1
    canvas = [[" "] * (pitch * board.columns + widest) for _ in range(2 * board.rows + 1)]

    def put(row: float, column: float, text: str) -> None:
        """Centred on a place, which is counted as cells are and may lie between them."""
        left = round((column - 1) * pitch) + widest // 2 - len(text) // 2
        canvas[round(2 * row) - 1][left : left + len(text)] = text

    sides: dict[int, str] = {}
    for a, b in [*steps, *((b, a) for a, b in steps)]:
        (row, column), (down, right) = board.cell(a), board.move(a, b)
        sides[a] = "".join(sorted(sides.get(a, "") + _SIDES[down, right]))
        for part in range(1, pitch if right == 1 else 0):
            put(row, column + part / pitch, "─")
        if down == 1:
            put(row + 0.5, column, "│")
    for (r1, c1), (r2, c2) in puzzle.walls:
        if abs(r1 - r2) + abs(c1 - c2) == 1:
            put((r1 + r2) / 2, (c1 + c2) / 2, "┃" if r1 == r2 else "━" * min(3, widest | 1))
    for cell in range(len(board.values)):
        is_between = cell in look.marks and look.marks[cell].kind == "between"
        put(*board.cell(cell), _JOINS.get(sides.get(cell, ""), "*" if cell in sides else "·"))
        if cell in labels:
            put(board.cell(cell)[0] + is_between / 2, board.cell(cell)[1] + is_between / 2, labels[cell])
    for column, count in enumerate(puzzle.column_counts, 1):
        put(board.rows + 0.5, column, str(count).strip(".") or " ")
    lines = ["".join(row).rstrip() for row in canvas[1:]]
    for row, count in enumerate(puzzle.row_counts):
        lines[2 * row] = f"{lines[2 * row]:<{pitch * board.columns - 1}}{str(count).strip('.')}".rstrip()
    lines[-1:] = ["", lines[-1]] if puzzle.column_counts else []
    return lines


def _numbers(board: Board, look: Look, is_solved: bool) -> list[str]:
    """Among the numbers that were filled in, a clue stands in brackets."""
    marks = [look.marks.get(cell, Mark("filled in", "·")) for cell in range(len(board.values))]
    width = max(len(_label(mark)) for mark in marks)
    boxes = [
        ("[{}]" if is_solved and mark.kind == "clue" else " {} ").format(_label(mark).rjust(width)) for mark in marks
    ]
    return ["".join(boxes[first : first + board.columns]).rstrip() for first in range(0, len(boxes), board.columns)]


def _label(mark: Mark) -> str:
    if mark.kind == "arrow":
        return mark.text.translate(_ARROWS) or "#"
    return _FIXED.get(mark.kind, mark.text)
