"""Which combinations of a puzzle's keys have a meaning."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, get_args

from gridwalk.models.board import Board
from gridwalk.models.errors import PuzzleError, plural, quoted, suggestion
from gridwalk.models.genres.fitting import clue_faults, require_fit
from gridwalk.models.grid import Cell, Grid, cell_name
from gridwalk.models.keys import PIECES, Place, move_vectors, symbol_named
from gridwalk.models.measures import NAMED
from gridwalk.models.measures.formulas.parsing import parse
from gridwalk.models.measures.formulas.translation import check_on
from gridwalk.models.objectives import read_objective
from gridwalk.models.rules.require import rules_for
from gridwalk.models.task import ENDLESS, Task
from gridwalk.models.traits import cells_by_key, keys_in_force, traits_of

if TYPE_CHECKING:
    from gridwalk.models.puzzle import Puzzle

Faults = Iterator[tuple[str, str]]
"""Each key that has no meaning, with the reason."""


def needs_digits(puzzle: "Puzzle") -> bool:
    return puzzle.divisible_by is not None or any(read_objective(name).measure.is_spelled for name in puzzle.objective)


def meaningless(puzzle: "Puzzle") -> Faults:
    grid = puzzle._rows()
    if not grid:
        yield "grid", "a puzzle needs a grid or a size"
    if puzzle.size and puzzle.grid and puzzle.size != (len(puzzle.grid), len(puzzle.grid[0])):
        yield "size", f"the grid is {len(puzzle.grid)} by {len(puzzle.grid[0])}; give only one of grid and size"
    yield from _misplaced_cells(puzzle, grid)
    meanings = puzzle._meanings()
    for key, counts, lines in (("row", puzzle.row_counts, len(grid)), ("column", puzzle.column_counts, len(grid[0]))):
        if counts and len(counts) != lines:
            yield (
                f"{key}_counts",
                f"there are {plural(lines, key)}, but {plural(len(counts), 'count')}; '.' is no count",
            )
    if genre := puzzle._genre():
        require_fit(puzzle, genre)
        yield from clue_faults(puzzle, genre)
    if puzzle.closed:
        yield from _unfit_for_loops(puzzle)
    yield from _unfit_for_the_board(puzzle)
    if puzzle.revisits:
        yield from _unfit_for_revisits(puzzle)
    if needs_digits(puzzle):
        for r, row in enumerate(grid, 1):
            for c, entry in enumerate(map(meanings.get, row), 1):
                if isinstance(entry, int) and not 0 <= entry <= 9:
                    key = "divisible_by" if puzzle.divisible_by else "objective"
                    yield key, f"a number is spelled by cells of 0 to 9, but cell {r},{c} is {entry}"


def _misplaced_cells(puzzle: "Puzzle", grid: Grid) -> Faults:
    rows, columns, in_order = len(grid), len(grid[0]), []
    for key, item in cells_by_key(puzzle, "ends", "cells", "pairs"):
        cells = _showing(grid, symbol_named(item)) if isinstance(item, str) else [item]
        in_order += cells * (key == "in_order")
        if not cells:
            hint = f"; {suggestion(str(item), get_args(Place))}" * (key in ("start", "end") and len(item) > 2)
            yield key, f"{quoted(item)} is not known, and no cell shows it{hint}"
        if key == "in_order" and len(cells) > 1:
            yield key, f"{len(cells)} cells show {quoted(item)}, so their order is not given"
        if not (1 <= cells[0][0] <= rows and 1 <= cells[0][1] <= columns):
            yield key, f"cell {cell_name(cells[0])} is outside the {rows} by {columns} grid (cells count from 1,1)"
    if len(set(in_order)) < len(in_order):
        yield "in_order", "a cell is listed twice, but a path enters it only once"
    # Touching cells always pass, so that a maze keeps its walls when someone tries other moves on it.
    near = {*PIECES["king"], *move_vectors(puzzle.moves)}
    for key, pairs in (("walls", puzzle.walls), ("one_way", puzzle.one_way)):
        for a, b in pairs:
            if not near & {(b[0] - a[0], b[1] - a[1]), (a[0] - b[0], a[1] - b[1])}:
                yield key, f"cells {cell_name(a)} and {cell_name(b)} are not one move apart"


def _showing(grid: Grid, symbol: str) -> list[Cell]:
    return [(r, c) for r, row in enumerate(grid, 1) for c, entry in enumerate(row, 1) if str(entry) == symbol]


def _unfit_for_loops(puzzle: "Puzzle") -> Faults:
    cause = "a loop has no first cell, so this cannot go with closed"
    yield from ((key, cause) for key, traits in keys_in_force(puzzle).items() if not traits.on_loops)
    for key, text, start in _formulas(puzzle):
        if any(NAMED[name].needs_ends for name in parse(text, start).names() & NAMED.keys()):
            yield key, f"in {quoted(text, 80)}: {cause}"
    if any(read_objective(name).measure.needs_ends for name in puzzle.objective):
        yield "objective", cause


def _formulas(puzzle: "Puzzle") -> list[tuple[str, str, int]]:
    """Each formula's key and text, and where in the text it starts."""
    objectives = [("objective", text, len("max ")) for text in puzzle.objective if " " in text]
    return objectives + [("require", text, 0) for text in puzzle.require]


def _unfit_for_the_board(puzzle: "Puzzle") -> Faults:
    if formulas := _formulas(puzzle):
        board = Board(puzzle)
        for key, text, _ in formulas:
            try:
                for stated in [read_objective(text)] if key == "objective" else rules_for(text):
                    check_on(board, stated.measure)
            except PuzzleError as error:
                yield key, f"in {quoted(text, 80)}: {error}"


def _unfit_for_revisits(puzzle: "Puzzle") -> Faults:
    fitting = [key for key, traits in traits_of(type(puzzle)).items() if traits.with_revisits and key != "revisits"]
    for key, traits in keys_in_force(puzzle).items():
        if not traits.with_revisits:
            yield key, f"this cannot go with revisits, which goes only with {', '.join(fitting)}"
    task, cause = Task.of(puzzle), "with revisits this must add up along the walk, as a sum or a length does"
    for objective in task.objectives:
        if objective.costs(task.board) is None:
            yield "objective", f"in {quoted(objective.name, 80)}: {cause}"
    for text in puzzle.require:
        if not all(rule.tracker(task.board) for rule in rules_for(text)):
            yield "require", f"in {quoted(text, 80)}: {cause}"
    if task.is_endless and not (task.objectives and task.costs and task.costs.never_falls):
        yield "revisits", f"{ENDLESS}, or ask for a minimum where no step costs less than 0"
