"""Answers and rules in words."""

from collections.abc import Collection
from typing import Any

from gridwalk.models.basics.errors import plural, quoted, short
from gridwalk.models.basics.grid import BLOCKED, OPEN, cell_name
from gridwalk.models.result import Result
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.traits import keys_in_force
from gridwalk.showing.paths import Form, write_line, write_path
from gridwalk.showing.safe_text import one_line

NO_PATH = "none"
UNPROVED = "?"


def answer_text(puzzle: Puzzle, result: Result, contest: bool, form: Form | None, as_cells: bool) -> str:
    """What `solve` prints for a puzzle."""
    if not result.proved:
        return UNPROVED
    if result.cells is None:
        return "0" if contest and form in (None, "value") else NO_PATH
    if result.value is not None and form in (None, "value"):
        return str(result.value)
    board = board_of(puzzle)
    return write_path(board, board.path_of(result.cells), form or ("cells" if as_cells else None))


def describe_stop(puzzle: Puzzle, result: Result) -> str:
    """What a solve that was stopped has to show."""
    if result.cells is None:
        return f"{result.reason}; no path was found, and there may still be one"
    board = board_of(puzzle)
    best = write_line(board, board.path_of(result.cells)) if result.value is None else result.value
    digits = bound = ""
    if result.proved_digits is not None:
        digits = f", with its first {result.proved_digits} significant digits proved"
    elif result.bound is not None and not result.stages:
        bound = f", and no path beats {result.bound}"
    return f"{result.reason}; the best so far is feasible, not proved{digits}: {best}{bound}"


def describe_puzzle(puzzle: Puzzle) -> list[str]:
    """Its size, what its symbols mean, and each rule with what that means."""
    board = board_of(puzzle)
    fields = type(puzzle).model_fields
    grid = legend_of(puzzle).written
    genre = legend_of(puzzle).genre
    cells = plural(len(board.cells), "corner" if legend_of(puzzle).is_on_corners else "open cell")
    lines = [f"{one_line(puzzle.title or 'grid')}: {len(grid)} by {len(grid[0])}, {cells}"]
    words = {key: field.description for key, field in fields.items()} | ({"genre": genre.rule} if genre else {})
    usual = {OPEN: "open", BLOCKED: "blocked"}
    meant = sorted(
        f"{quoted(str(entry))} is {it}"
        for entry, it in legend_of(puzzle).meanings.items()
        if it != usual.get(str(entry), (genre and genre.meaning(entry)) or entry)
    )
    if meant:
        lines.append(f"symbols: {', '.join(meant)}")
    return lines + ([f"{rule} - {words[key]}" for key, rule in _rules(puzzle).items()] or ["no rules"])


def describe_rules(puzzle: Puzzle, unsaid: Collection[str] = ()) -> str:
    return "; ".join(rule for key, rule in _rules(puzzle).items() if key not in unsaid) or "no rules"


def _rules(puzzle: Puzzle) -> dict[str, str]:
    values = {key: getattr(puzzle, key) for key in keys_in_force(puzzle)}
    return {key: key if value is True else f"{key} {_in_words(key, value)}" for key, value in values.items()}


def _in_words(key: str, value: Any) -> str:
    match key, value:
        case "objective", _:
            return ", then ".join(value)
        case "require", [only]:
            return str(only)
        case "require", _:
            return " and ".join(f"({text})" for text in value)
        case "let", _:
            return ", ".join(f"{name} = {quoted(it)}" for name, it in value)
        case "state", _:
            return ", ".join(f"{name} (first {it.first}, then {it.next})" for name, it in value)
        case "row_counts" | "column_counts", _:
            return " ".join(map(str, value))
        case _, tuple():
            is_of_cells = all(isinstance(each[0], str | int) for each in value if each)
            names = (each if isinstance(each, str) else cell_name(each) for each in value)
            return " ".join(names) if is_of_cells and len(value) <= 4 else f"({len(value)})"
    return "false" if value is False else str(value)


def describe_result(puzzle: Puzzle, result: Result) -> str:
    """A caption for a picture, which never shows an unproved path as the best."""
    if result.cells is None:
        return "no path" if result.proved else "stopped with no path found"
    parts = [f"sum {result.sum}", f"length {result.length}", f"turns {result.turns}"]
    if any(isinstance(value, str) for value in result.values):  # a number says more than its digits' sum
        del parts[0]
    parts = [value for value in describe_values(puzzle, result) if value not in parts] + parts
    return ", ".join(parts if result.proved else ["not proved best", *parts])


def describe_values(puzzle: Puzzle, result: Result) -> list[str]:
    """Each objective's measure with its value, such as `sum / length = 27/4`."""
    names = [text[len("max ") :] for text in puzzle.objective]
    values = [short(str(value), 30) for value in result.values]
    return [
        f"{name} {value}" if name.isalpha() else f"{name} = {value}" for name, value in zip(names, values, strict=False)
    ]


def describe_states(result: Result) -> list[str]:
    """The states on the path's first cell, and on each cell where one changes."""
    if not (result.cells and result.state):
        return []
    values = list(zip(*result.state.values(), strict=True))
    changes = [place for place in range(len(values)) if place == 0 or values[place] != values[place - 1]]
    rows = [
        ["step", "cell", *result.state],
        *([str(place), cell_name(result.cells[place]), *map(str, values[place])] for place in changes),
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
