"""An attempt at a puzzle: the pieces drawn so far, one a line, or a partly filled grid."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise
from typing import Any

from gridwalk.models.basics.errors import InputError, PuzzleError, quoted
from gridwalk.models.basics.grid import BLOCKED, OPEN
from gridwalk.models.board import Board, Path
from gridwalk.models.board.directions import MOVES
from gridwalk.models.genres.look import BLANKS
from gridwalk.models.hint import Filled, Mark, given_numbers
from gridwalk.models.rules.takes import Fact
from gridwalk.models.task import Task
from gridwalk.puzzle.text.rows import split_lines
from gridwalk.puzzle.text.splitting import Layout
from gridwalk.reading.files.text import Text
from gridwalk.reading.paths.one_path import OffTheGrid, Unreadable, lists_cells, readings_of_one
from gridwalk.reading.paths.several_paths import readings, symbols_in

_CELL = re.compile(r"[(\[]?\s*([0-9]+)\s*,\s*([0-9]+)\s*[)\]]?")
_BETWEEN_CELLS = re.compile(r"(?<=[0-9]) +(?:->|[-,;\u2013\u2192]) +(?=[0-9]+,)")
_CROSS = re.compile(r"\s*[xX×]\s+")
_MOST_READINGS = 100


def read_attempt(text: Text, task: Task) -> list[Mark]:
    """In the order in which it is written; numbers from the lowest up. A line that begins with x is a step to avoid."""
    board = task.board
    lines = dict(enumerate(text.content.split("\n"), 1))
    lines = {number: line for number, line in lines.items() if line.strip()}
    is_number_puzzle = given_numbers(task) is not None
    path = None if is_number_puzzle else _whole_solution(text, task)
    if path:
        return [Fact(a, b) for a, b in board.steps_along(path) if a not in board.pair_ends]

    marks: list[Mark] = []
    number = min(lines, default=1)
    try:
        if rows := _grid_in(dict(islice(lines.items(), board.rows)), board):
            _require_the_size(text, board, rows)
            marks += _from_symbols(board, rows) if board.pairs else _from_numbers(text, board, rows, is_number_puzzle)
        for number in sorted(lines.keys() - rows.keys()):
            for piece in filter(str.strip, lines[number].split("/")):
                marks += _from_piece(board, piece)
    except (Unreadable, OffTheGrid) as fault:
        raise text.error(number, str(fault)) from None
    return list(dict.fromkeys(marks))


def _whole_solution(text: Text, task: Task) -> Path | None:
    """As `solve` prints it, a loop does not repeat its first cell, and moves do not say where they start."""
    if not text.content.strip():
        return None
    with suppress(Unreadable, OffTheGrid):
        for path in islice(readings(Task(task.board), text.content), _MOST_READINGS):
            if path and not (task.fault(path) and task.fault(path[::-1])):
                return path
    return None


def _grid_in(lines: dict[int, str], board: Board) -> dict[int, list[str]]:
    """The fields of each row by its line, if these lines are a grid at all."""
    first = next(iter(lines.values()), "").strip()
    starts_with_a_cell = _CELL.match(first) and first.count(",") != board.columns - 1
    if not lines or _CROSS.match(first) or starts_with_a_cell or lists_cells([*lines.values()], board):
        return {}
    with suppress(PuzzleError):
        layout = Layout(symbols=frozenset([""]), has_clues=True)
        rows = dict(zip(lines, split_lines(list(lines.values()), layout).values(), strict=False))
        has_blanks = any(word in (*BLANKS, BLOCKED) for row in rows.values() for word in row)
        is_whole = [len(row) for row in rows.values()] == [board.columns] * board.rows
        return rows if is_whole or has_blanks else {}
    return {}


def _require_the_size(text: Text, board: Board, rows: dict[int, list[str]]) -> None:
    for line, row in rows.items():
        if len(row) != board.columns:
            raise text.error(line, f"this row has {len(row)} cells, not {board.columns}")
    if len(rows) != board.rows:
        raise text.error(max(rows), f"the grid has {board.rows} rows, but this has only {len(rows)}")


def _from_numbers(text: Text, board: Board, rows: dict[int, list[str]], is_number_puzzle: bool) -> list[Mark]:
    """Where the puzzle gives no step numbers, they only say which cells follow each other."""
    filled: list[Filled] = []
    for cell, (line, word) in enumerate((line, word) for line, row in rows.items() for word in row):
        if re.fullmatch("0*[1-9][0-9]{0,8}", word):
            filled.append(Filled(int(word), cell))
        elif word not in (*BLANKS, BLOCKED, "0", board.symbol(cell)):
            raise text.error(line, f"cell {board.name(cell)} is {quoted(word)}, where a number or . was expected")
    if is_number_puzzle:
        return [mark for mark in sorted(filled) if mark.number != board.values[mark.cell]]
    steps = [(a.cell, b.cell) for a, b in pairwise(sorted(filled)) if b.number == a.number + 1]
    return [_step(board, a, b) for a, b in steps]


def _from_symbols(board: Board, rows: dict[int, list[str]]) -> list[Mark]:
    shown = symbols_in(board, "\n".join(map(" ".join, rows.values())))
    links = board.unchained.links
    if shown is None:
        raise Unreadable("this grid shows none of the pairs")
    steps = [(a, b) for a in shown for b in links[a] if shown.get(b) == shown[a]]
    for cell in shown:
        if sum(a == cell for a, _ in steps) > (1 if cell in board.pair_cells else 2):
            raise Unreadable(f"a grid does not show how {shown[cell]} runs at {board.name(cell)}; list its cells")
        if cell in board.pair_cells and cell not in board.pairs[shown[cell]]:
            raise Unreadable(f"cell {board.name(cell)} is another pair's end, so it cannot show {shown[cell]}")
    return [Fact(a, b) for a, b in steps if a < b]


def _from_piece(board: Board, written: str) -> list[Mark]:
    """Cells; values, if they fit in one way only; or moves, after the cell that they start from."""
    cross = _CROSS.match(written)
    grid = board.unchained
    after_the_cross = written[cross.end() :] if cross else written
    words = _BETWEEN_CELLS.sub(" ", _CELL.sub(r" \1,\2 ", after_the_cross))
    first, *rest = words.split() or ["x"]
    starts = frozenset(grid.cells)
    if "," in first and "".join(rest).isalpha():
        starts = frozenset(next(readings_of_one(grid, first)))
        words = "".join(rest)
    elif words.strip().isalpha():
        starts = frozenset(start for start, _ in board.pairs.values()) or board.starts or starts
    paths = list(islice(readings_of_one(replace(grid, starts=starts, closed=False, revisits=True), words), 2))
    if len(paths) > 1 and paths[0] != paths[1][::-1]:
        raise Unreadable(f"{quoted(written.strip())} fits in several places; give its cells, or a cell and then moves")
    return [_step(board, a, b)._replace(is_taken=not cross) for a, b in pairwise(paths[0])]


def _step(board: Board, a: int, b: int) -> Fact:
    """A step through a wall is a mistake, which is for the hint to name. One between far cells is a slip of the pen."""
    grid = board.unchained
    moves = [*MOVES["orthogonal"], *(way for way in grid.directions if way.kind != "portal")]
    do_touch = any(grid.lattice.ahead(move)[a] == b for move in moves)
    if a == b or not (do_touch or b in grid.links[a]):
        raise Unreadable(f"{board.name(a)} and {board.name(b)} are not one move apart")
    return Fact(a, b)


def attempt_as_text(attempt: str | Sequence[Sequence[Any]] | None) -> Text:
    """From pieces that are lists of cells, from one such piece, or from the rows of a grid."""

    def word(item: Any) -> str:
        return ",".join(map(str, item)) if isinstance(item, tuple | list) else str(item or OPEN)

    if attempt is None or isinstance(attempt, str):
        return Text("the attempt", attempt or "")
    try:
        is_one_piece = all(isinstance(it, tuple) and len(it) == 2 and isinstance(it[0], int) for it in attempt)
        pieces = [attempt] if is_one_piece else attempt
        return Text("the attempt", "\n".join(" ".join(map(word, piece)) for piece in pieces))
    except TypeError:
        raise InputError(f"an attempt is text, a list of pieces or a grid's rows, not {quoted(attempt)}") from None
