"""`Puzzle`: the keys of a puzzle file, and which combinations of them have a meaning."""

from collections.abc import Iterator, Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from gridwalk.models import keys
from gridwalk.models.errors import PuzzleError
from gridwalk.models.grid import BLOCKED, OPEN, Cell, Grid, cell_name

_NOT_FOR_LOOPS = ("start", "end", "divisible_by", "in_order", "numbered", "increasing", "ends_adjacent")
_FOR_REVISITS = ("start", "end", "moves", "walls", "one_way", "sum", "sum_mod", "length")


class Puzzle(BaseModel):
    """A grid, the rules that a path on it must obey, and what makes one path better than another."""

    model_config = ConfigDict(frozen=True, extra="forbid", title="Gridwalk puzzle")

    title: keys.TextKey | None = Field(None, description="A name for pictures and lists.")
    grid: keys.GridKey | None = Field(None, description="Rows of integers, '.' (open, worth 0) and '#' (blocked).")
    size: keys.SizeKey | None = Field(None, description="[rows, columns] of open cells, in place of a grid.")
    start: keys.EndsKey = Field("any", description="Where the path may start.")
    end: keys.EndsKey = Field("any", description="Where the path may end.")
    moves: keys.MovesKey = Field("orthogonal", description="The steps that the path may take.")
    closed: keys.SwitchKey = Field(False, description="The path is a loop of 3 cells or more.")
    walls: keys.PairsKey = Field((), description="Pairs of cells with no step between them.")
    one_way: keys.PairsKey = Field((), description="Pairs [a, b]: the step from b to a is forbidden.")
    sum: keys.SumKey | None = Field(None, description="The total of the path's values.")
    length: keys.LengthKey | None = Field(None, description="The number of cells on the path.")
    sum_mod: keys.CongruenceKey | None = Field(None, description="The remainder of the path's sum.")
    divisible_by: keys.DivisorKey | None = Field(None, description="The spelled number is a multiple of this.")
    visit_all: keys.SwitchKey = Field(False, description="Every open cell is on the path.")
    visit: keys.CellsKey = Field((), description="Cells that must be on the path.")
    in_order: keys.CellsKey = Field((), description="Cells that must be on the path, in this order.")
    numbered: keys.SwitchKey = Field(False, description="Each value above 0 is its cell's step number.")
    distinct: keys.SwitchKey = Field(False, description="No value is on the path twice.")
    increasing: keys.SwitchKey = Field(False, description="Each value is above the one before.")
    ends_adjacent: keys.SwitchKey = Field(False, description="The last cell is one move from the first.")
    revisits: keys.SwitchKey = Field(False, description="A cell may be entered again, and counts each time.")
    objective: keys.ObjectiveKey = Field((), description="What to make biggest or smallest, earlier ones first.")

    def __init__(self, /, **written: Any) -> None:
        """Takes the keys of a puzzle file. Raises `InputError` if one is malformed or meaningless."""
        given = keys.known_keys(written, Puzzle.model_fields)
        try:
            super().__init__(**{key: value for key, value in given.items() if value is not None})
        except ValidationError as invalid:
            first = invalid.errors(include_url=False, include_input=False)[0]
            key, cause = str(first["loc"][0]), first.get("ctx", {}).get("error", first["msg"])
            raise PuzzleError(f"{key}: {cause}", key, getattr(cause, "row", None)) from None
        for key, cause in _meaningless(self):
            raise PuzzleError(f"{key}: {cause}", key)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """A copy with some keys set, or dropped by None. Unlike pydantic's own, it is validated."""
        return type(self)(**{**dict(self), **(update or {})})


def changed(puzzle: Puzzle, **changes: object) -> Puzzle:
    return puzzle.model_copy(update=changes)


def entries(puzzle: Puzzle) -> Grid:
    """The grid, written out in full where the puzzle gives only its size."""
    if puzzle.size and not puzzle.grid:
        return ((OPEN,) * puzzle.size[1],) * puzzle.size[0]
    return puzzle.grid or ()


def move_vectors(puzzle: Puzzle) -> tuple[keys.Move, ...]:
    return keys.PIECES[puzzle.moves] if isinstance(puzzle.moves, str) else puzzle.moves


def rules_in_force(puzzle: Puzzle) -> list[str]:
    """The keys that differ from their defaults, other than those that only give the grid."""
    return [
        key
        for key, field in Puzzle.model_fields.items()
        if key not in ("title", "grid", "size") and getattr(puzzle, key) != field.default
    ]


def needs_digits(puzzle: Puzzle) -> bool:
    return puzzle.divisible_by is not None or any(name.endswith("number") for name in puzzle.objective)


def _meaningless(puzzle: Puzzle) -> Iterator[tuple[str, str]]:
    """Each key that has no meaning in this puzzle, with the reason."""
    grid = entries(puzzle)
    if not grid:
        yield "grid", "a puzzle needs a grid or a size"
    if puzzle.size and puzzle.size != (len(grid), len(grid[0])):
        yield "size", f"the grid is {len(grid)} by {len(grid[0])}; give only one of grid and size"
    yield from _misplaced_cells(puzzle, len(grid), len(grid[0]))
    if puzzle.closed:
        for key in rules_in_force(puzzle):
            if key in _NOT_FOR_LOOPS or (key == "objective" and needs_digits(puzzle)):
                yield key, "a loop has no first cell, so this cannot go with closed"
    if puzzle.revisits:
        yield from _unfit_for_revisits(puzzle, grid)
    if needs_digits(puzzle):
        for r, row in enumerate(grid, 1):
            for c, entry in enumerate(row, 1):
                if isinstance(entry, int) and not 0 <= entry <= 9:
                    key = "divisible_by" if puzzle.divisible_by else "objective"
                    yield key, f"a number is spelled by cells of 0 to 9, but cell {r},{c} is {entry}"


def _misplaced_cells(puzzle: Puzzle, rows: int, columns: int) -> Iterator[tuple[str, str]]:
    named: dict[str, list[Cell]] = {
        "start": [] if isinstance(puzzle.start, str) else list(puzzle.start),
        "end": [] if isinstance(puzzle.end, str) else list(puzzle.end),
        "visit": list(puzzle.visit),
        "in_order": list(puzzle.in_order),
        "walls": [cell for pair in puzzle.walls for cell in pair],
        "one_way": [cell for pair in puzzle.one_way for cell in pair],
    }
    for key, cells in named.items():
        for r, c in cells:
            if not (1 <= r <= rows and 1 <= c <= columns):
                yield key, f"cell {r},{c} is outside the {rows} by {columns} grid (cells count from 1,1)"
    if len(set(puzzle.in_order)) < len(puzzle.in_order):
        yield "in_order", "a cell is listed twice, but a path enters it only once"
    # Touching cells always pass, so that a maze keeps its walls when someone tries other moves on it.
    near = {*keys.PIECES["king"], *move_vectors(puzzle)}
    for key, pairs in (("walls", puzzle.walls), ("one_way", puzzle.one_way)):
        for a, b in pairs:
            if not near & {(b[0] - a[0], b[1] - a[1]), (a[0] - b[0], a[1] - b[1])}:
                yield key, f"cells {cell_name(a)} and {cell_name(b)} are not one move apart"


def _unfit_for_revisits(puzzle: Puzzle, grid: Grid) -> Iterator[tuple[str, str]]:
    for key in rules_in_force(puzzle):
        if key not in (*_FOR_REVISITS, "revisits", "objective"):
            yield key, f"this cannot go with revisits, which goes only with {', '.join(_FOR_REVISITS)}"
    if any(name.endswith(("number", "turns")) for name in puzzle.objective):
        yield "objective", "with revisits an objective can only be a sum or a length"
    positive = all(entry == BLOCKED or (isinstance(entry, int) and entry > 0) for row in grid for entry in row)
    bounded_length = puzzle.length is not None and puzzle.length.max is not None
    bounded_sum = puzzle.sum is not None and puzzle.sum.max is not None and positive
    if not (bounded_length or bounded_sum):
        yield "revisits", "a walk could go on for ever; give a maximum length, or a maximum sum over positive cells"
