"""The changes that make a case with a grid simpler. Each only ever goes one way, so shrinking ends."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial

from gridwalk.judge.cases.alphabet import Alphabet
from gridwalk.judge.cases.maker import Change
from gridwalk.judge.cases.sizes import Sizes
from gridwalk.models.basics.grid import Entry
from gridwalk.puzzle.exchange.table import ENDS, Case


def without_lines(case: Case, sizes: Sizes) -> list[Change]:
    """Drops half of the rows or the columns, then a quarter, then each one."""

    def runs(side: int) -> list[Sequence[int]]:
        lines = range(1, side + 1)
        parts = [part for n in (side // 2, side // 4) if n > 1 for part in (lines[-n:], lines[:n])]
        return [*parts, *([line] for line in reversed(lines))]

    height = case.rows // sizes.floors
    on_a_floor = runs(height) + [[row - 1, row] for row in range(height, 1, -1) if sizes.rows_together > 1]

    def on_every_floor(run: Sequence[int]) -> Sequence[int]:
        return [row + floor * height for floor in range(sizes.floors) for row in run]

    rows = [on_every_floor(run) for run in on_a_floor]
    columns = runs(case.columns)
    pairs: list[tuple[Sequence[int], Sequence[int]]]
    if sizes.is_square:
        pairs = [(some, others) for some in rows for others in columns if len(some) == len(others)]
        pairs = [pair for pair in pairs if case.rows <= 6 or pair[0] == pair[1]]
    else:
        pairs = [*((some, ()) for some in rows), *(((), some) for some in columns)]
    pairs.sort(key=lambda pair: -max(map(len, pair)))
    return [partial(_without, case, sizes, *pair) for pair in pairs]


def _without(case: Case, sizes: Sizes, rows: Collection[int], columns: Collection[int]) -> Case | None:
    size = case.rows - len(rows), case.columns - len(columns)
    if size not in sizes:
        return None
    case = case._replace(rows=size[0], columns=size[1])
    for key in ENDS:
        if cell := getattr(case, key):
            if cell[0] in rows or cell[1] in columns:
                return None
            above, left = sum(r < cell[0] for r in rows), sum(c < cell[1] for c in columns)
            case = case.ending({key: (cell[0] - above - 1) * case.columns + cell[1] - left - 1})
    kept = [row for r, row in enumerate(case.grid or (), 1) if r not in rows]
    grid = tuple(tuple(entry for c, entry in enumerate(row, 1) if c not in columns) for row in kept)
    return case._replace(grid=grid or None)


def plainer_cells(case: Case, alphabet: Alphabet) -> list[Change]:
    """Clears the whole grid, then each row, then each cell; then brings each value nearer to the plainest."""
    plain = alphabet.plain_value

    def cleared(entry: Entry) -> Entry:
        return entry if entry in alphabet.markers else alphabet.plainest

    def revalued(change: Callable[[int], int], entry: Entry) -> Entry:
        old = alphabet.worth(entry)
        if old is None or entry in alphabet.markers or change(old) not in alphabet.values:
            return entry
        new = alphabet.showing(change(old))[0]
        return new if abs((alphabet.worth(new) or 0) - plain) < abs(old - plain) else entry

    cells = range(case.area if case.grid else 0)
    rows = [cells[first : first + case.columns] for first in cells[:: case.columns]]
    singles = [[cell] for cell in cells]
    changes: list[Change] = [partial(_changed, case, where, cleared) for where in (cells, *rows, *singles)]
    ways: list[Callable[[int], int]] = [
        lambda _: plain + 1,
        lambda value: value % 3 or 3,  # this keeps the remainder that the matrix problem looks at
        lambda value: (value + plain) // 2,
    ]
    return changes + [partial(_changed, case, cell, partial(revalued, way)) for way in ways for cell in singles]


def _changed(case: Case, cells: Iterable[int], change: Callable[[Entry], Entry]) -> Case | None:
    entries = case.entries
    other = case.showing({cell: change(entries[cell]) for cell in cells})
    return None if other == case else other


def nearer_marks(case: Case, marked: Collection[int]) -> list[Change]:
    """Moves a marker or an end up or left, so that the last row or column may then go."""
    up = [(cell, cell - case.columns) for cell in marked if cell >= case.columns]
    left = [(cell, cell - 1) for cell in marked if cell % case.columns]
    return [partial(case.swapping, cell, to) for cell, to in up + left if to not in marked]
