"""One path, read from its cells, values, moves, or a grid of step numbers."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain

from gridwalk.models.basics.errors import quoted
from gridwalk.models.basics.graphs import sequences
from gridwalk.models.basics.grid import BLOCKED, OPEN
from gridwalk.models.board import Board, Path
from gridwalk.models.board.directions import LETTERS
from gridwalk.models.board.lattice import NOWHERE
from gridwalk.puzzle.text.splitting import split_row

Blocks = Callable[[Path], bool]
"""No legal path begins like this."""

_PAIR = re.compile(r"([0-9]{1,9}),([0-9]{1,9})")
_CELL_AND_MORE = re.compile(r"[0-9],[0-9]+[)\]]?\s+[^\s,]")
_VALUE = re.compile(r"[+-]?[0-9]{1,20}")
_MOVE_OF = {letter: move for move, letter in LETTERS.items()}


class Unreadable(Exception):
    """The text is not a path at all."""


class OffTheGrid(Exception):
    """The text is a path, but not one that the grid has."""


def grid_of_words(board: Board, text: str) -> list[list[str]] | None:
    """The text's rows, if it is a grid of the board's size. A list of cells such as `1,1 1,2` is none."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    if lists_cells(lines, board):
        return None
    rows = [split_row(line) for line in lines]
    if board.pairs and all(len(row) == 1 < board.columns for row in rows):
        rows = [list(line) for line in lines]
    return rows if [len(row) for row in rows] == [board.columns] * board.rows else None


def lists_cells(lines: Sequence[str], board: Board) -> bool:
    """A sheet has no space inside a field. Its row of two fields looks like a cell, but is not all there is."""
    if any(_CELL_AND_MORE.search(line) for line in lines):
        return True
    is_like_a_sheet = board.columns == 2 and len(lines) == board.rows > 1
    return all(map(_PAIR.fullmatch, lines)) and not is_like_a_sheet


def forms_of(board: Board, text: str) -> list[str]:
    """The forms that a text could be in. Only one row of numbers could be in two."""
    words = text.split()
    grid = grid_of_words(board, text)
    if "\n" in text.strip():
        if grid is None:
            raise Unreadable(f"a grid of step numbers is {board.rows} by {board.columns}")
        return ["grid"]
    if grid and {OPEN, BLOCKED}.intersection(words):
        return ["grid"]
    is_numbering = grid and sorted(words) == sorted(map(str, range(1, len(words) + 1)))
    return ["grid", "line"] if is_numbering else ["line"]


def readings_of_one(board: Board, text: str, form: str = "line", blocks: Blocks = lambda path: False) -> Iterator[Path]:
    """Each path that the text may stand for: moves do not say where they start, and values may repeat."""
    words = text.split()
    if form == "grid":
        yield _from_grid(board, grid_of_words(board, text) or [])
    elif form == "moves" or (form == "line" and _are_moves(text)):
        yield from _from_moves(board, "".join(words).upper())
    elif form != "cells" and board.cell_of_value is None and all(map(_VALUE.fullmatch, words)):
        yield from _from_values(board, list(map(int, words)), blocks)
    else:
        yield _from_cells(board, words)


def _are_moves(text: str) -> bool:
    return _MOVE_OF.keys() >= set("".join(text.split()).upper())


def _from_cells(board: Board, words: list[str]) -> Path:
    """`r,c` pairs, or values where each names one cell."""
    path = []
    for step, word in enumerate(words, 1):
        if pair := _PAIR.fullmatch(word):
            cell = int(pair[1]), int(pair[2])
            if not (1 <= cell[0] <= board.rows and 1 <= cell[1] <= board.columns):
                raise OffTheGrid(f"step {step} is {word}, which is outside the grid")
            path.append(board.index(cell))
        elif board.cell_of_value is None or not _VALUE.fullmatch(word):
            forms = "row,column" if board.cell_of_value is None else "a cell's value or row,column"
            raise Unreadable(f"step {step} is {quoted(word)}, where {forms} was expected")
        elif int(word) not in board.cell_of_value:
            raise OffTheGrid(f"step {step} is {word}, but no cell has that value")
        else:
            path.append(board.cell_of_value[int(word)])
    return path


def _from_grid(board: Board, rows: list[list[str]]) -> Path:
    cell_at: dict[int, int] = {}
    for cell, word in enumerate(word for row in rows for word in row):
        if not _VALUE.fullmatch(word):
            if word not in (OPEN, BLOCKED, board.symbol(cell)):
                raise Unreadable(f"cell {board.name(cell)} is {quoted(word)}, where a step number, . or # was expected")
        elif int(word) > 0 and cell_at.setdefault(int(word), cell) != cell:
            raise OffTheGrid(f"step {word} is on two cells")
    if missing := [step for step in range(1, len(cell_at) + 1) if step not in cell_at]:
        raise OffTheGrid(f"step {missing[0]} is on no cell")
    return [cell_at[step] for step in sorted(cell_at)]


def _from_moves(board: Board, letters: str) -> Iterator[Path]:
    faults = []
    for start in sorted(board.starts):
        try:
            yield _moved(board, start, letters)
        except OffTheGrid as fault:
            faults.append(fault)
    if len(faults) == len(board.starts):
        others = ", and no other start fits the moves" if len(faults) > 1 else ""
        raise OffTheGrid(f"{faults[0]}{others}" if faults else "no cell may be the start")


def _moved(board: Board, start: int, letters: str) -> Path:
    """A move that is no step still leads to the next cell, so that the check can say what is in the way."""
    path = [start]
    for number, letter in enumerate(letters, 1):
        move = _MOVE_OF[letter]
        cell = board.arcs.targets[move].item(path[-1]) if move in board.arcs.targets else NOWHERE
        if cell == NOWHERE:
            cell = board.cached(move, partial(board.lattice.ahead, move)).item(path[-1])
            if cell == NOWHERE or cell in board.steps[path[-1]]:
                cause = "leads outside the grid" if cell == NOWHERE else "is not a legal move"
                raise OffTheGrid(f"from {board.name(start)}, move {number} ({letter}) {cause}")
        path.append(cell)
    if board.closed and path.pop() != start:
        raise OffTheGrid("the moves do not lead back to their start")
    return path


def as_read(board: Board, text: str, path: Path) -> str:
    """Moves do not say where they start. So a verdict on them first says from where they were read, and why."""
    letters = "".join(text.split()).upper()
    if len(board.starts) < 2 or not letters or not _are_moves(text):
        return ""
    try:
        _moved(board, min(board.starts), letters)
    except OffTheGrid as fault:
        return f"{fault}; and from {board.name(path[0])}, "
    return f"from {board.name(path[0])}, "


def _from_values(board: Board, values: list[int], blocks: Blocks) -> Iterator[Path]:
    def onward(path: list[int]) -> list[int]:
        board.check_clock(10)
        cells = board.steps[path[-1]] if path else sorted(board.starts)
        cells = [cell for cell in cells if board.values[cell] == values[len(path)]]
        used = () if board.revisits else path
        return [cell for cell in cells if cell not in used and not blocks([*path, cell])]

    return at_least_one(sequences(onward, lambda path: len(path) == len(values)), "no legal path has these values")


def at_least_one(paths: Iterator[Path], otherwise: str) -> Iterator[Path]:
    first = next(paths, None)
    if first is None:
        raise OffTheGrid(otherwise)
    return chain([first], paths)
