"""Which combinations of a puzzle's keys have a meaning."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from gridwalk.models.grid import BLOCKED, Grid, cell_name
from gridwalk.models.keys import PIECES, move_vectors
from gridwalk.models.objectives import read_objective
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
    if puzzle.size and puzzle.size != (len(grid), len(grid[0])):
        yield "size", f"the grid is {len(grid)} by {len(grid[0])}; give only one of grid and size"
    yield from _misplaced_cells(puzzle, len(grid), len(grid[0]))
    if puzzle.closed:
        yield from _unfit_for_loops(puzzle)
    if puzzle.revisits:
        yield from _unfit_for_revisits(puzzle, grid)
    if needs_digits(puzzle):
        for r, row in enumerate(grid, 1):
            for c, entry in enumerate(row, 1):
                if isinstance(entry, int) and not 0 <= entry <= 9:
                    key = "divisible_by" if puzzle.divisible_by else "objective"
                    yield key, f"a number is spelled by cells of 0 to 9, but cell {r},{c} is {entry}"


def _misplaced_cells(puzzle: "Puzzle", rows: int, columns: int) -> Faults:
    for key, (r, c) in cells_by_key(puzzle, "ends", "cells", "pairs"):
        if not (1 <= r <= rows and 1 <= c <= columns):
            yield key, f"cell {r},{c} is outside the {rows} by {columns} grid (cells count from 1,1)"
    if len(set(puzzle.in_order)) < len(puzzle.in_order):
        yield "in_order", "a cell is listed twice, but a path enters it only once"
    # Touching cells always pass, so that a maze keeps its walls when someone tries other moves on it.
    near = {*PIECES["king"], *move_vectors(puzzle.moves)}
    for key, pairs in (("walls", puzzle.walls), ("one_way", puzzle.one_way)):
        for a, b in pairs:
            if not near & {(b[0] - a[0], b[1] - a[1]), (a[0] - b[0], a[1] - b[1])}:
                yield key, f"cells {cell_name(a)} and {cell_name(b)} are not one move apart"


def _unfit_for_loops(puzzle: "Puzzle") -> Faults:
    needs_ends = any(read_objective(name).measure.needs_ends for name in puzzle.objective)
    for key, traits in keys_in_force(puzzle).items():
        if not traits.on_loops or (key == "objective" and needs_ends):
            yield key, "a loop has no first cell, so this cannot go with closed"


def _unfit_for_revisits(puzzle: "Puzzle", grid: Grid) -> Faults:
    fitting = [key for key, traits in traits_of(type(puzzle)).items() if traits.with_revisits and key != "revisits"]
    for key, traits in keys_in_force(puzzle).items():
        if not traits.with_revisits:
            yield key, f"this cannot go with revisits, which goes only with {', '.join(fitting)}"
    if any(name.endswith(("number", "turns")) for name in puzzle.objective):
        yield "objective", "with revisits an objective can only be a sum or a length"
    positive = all(entry == BLOCKED or (isinstance(entry, int) and entry > 0) for row in grid for entry in row)
    bounded_length = puzzle.length is not None and puzzle.length.max is not None
    bounded_sum = puzzle.sum is not None and puzzle.sum.max is not None and positive
    if not (bounded_length or bounded_sum):
        yield "revisits", "a walk could go on for ever; give a maximum length, or a maximum sum over positive cells"
