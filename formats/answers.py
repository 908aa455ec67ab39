"""Paths and answers as lines of text, both ways."""

import re
from collections.abc import Sequence

from gridwalk.models.board import Board, Path
from gridwalk.models.errors import quoted, short
from gridwalk.models.grid import Cell, cell_name
from gridwalk.models.puzzle import Puzzle
from gridwalk.models.result import Result
from gridwalk.models.traits import keys_in_force

NO_PATH = "none"
UNPROVED = "?"

_PAIR = re.compile(r"([0-9]{1,9}),([0-9]{1,9})")
_VALUE = re.compile(r"[+-]?[0-9]{1,20}")


class Unreadable(Exception):
    """The line is not a path at all."""


class OffTheGrid(Exception):
    """The line is a path, but names a cell that the grid does not have."""


def write_path(board: Board, cells: Sequence[Cell], as_pairs: bool = False) -> str:
    if as_pairs or board.cell_of_value is None:
        return " ".join(map(cell_name, cells))
    return " ".join([str(board.values[board.index(cell)]) for cell in cells])


def read_path(board: Board, line: str) -> Path:
    """Reads `r,c` pairs, or values where each names one cell."""
    path = []
    for step, word in enumerate(line.split(), 1):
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


def answer_line(puzzle: Puzzle, result: Result, contest: bool, as_pairs: bool = False) -> str:
    """What `solve` prints for a puzzle."""
    if not result.proved:
        return UNPROVED
    if result.path is None:
        return "0" if contest else NO_PATH
    return write_path(Board(puzzle), result.path, as_pairs) if result.value is None else str(result.value)


def describe_stop(puzzle: Puzzle, result: Result) -> str:
    """What a solve that was stopped has to show."""
    if result.path is None:
        return f"{result.reason}; no path was found, and there may still be one"
    best = write_path(Board(puzzle), result.path) if result.value is None else result.value
    digits = f", with its first {result.proved_digits} significant digits proved" * (result.proved_digits is not None)
    is_first_stage = not result.stages and not digits
    bound = f", and no path beats {result.bound}" * (result.bound is not None and is_first_stage)
    return f"{result.reason}; the best so far is feasible, not proved{digits}: {best}{bound}"


def describe_rules(puzzle: Puzzle) -> str:
    parts = []
    for key, traits in keys_in_force(puzzle).items():
        value = getattr(puzzle, key)
        if key == "objective":
            value = ", then ".join(value)
        elif traits.form == "formulas":
            value = " and ".join(f"({text})" if len(value) > 1 else text for text in value)
        elif isinstance(value, tuple):
            is_short = len(value) <= 4 and traits.form != "pairs"
            value = " ".join(map(cell_name, value)) if is_short else f"({len(value)})"
        parts.append(key if value is True else f"{key} {value}")
    return "; ".join(parts) or "no rules"


def describe_result(result: Result) -> str:
    """A caption for a picture, which never shows an unproved path as the best."""
    if result.path is None:
        return "no path" if result.proved else "stopped with no path found"
    parts = [f"sum {result.sum}", f"length {result.length}", f"turns {result.turns}"]
    if isinstance(result.value, str):
        parts[0] = f"number {short(result.value, 30)}"
    elif result.value not in (None, result.sum, result.length, result.turns):
        parts.insert(0, f"value {result.value}")
    return ", ".join(parts if result.proved else ["not proved best", *parts])
