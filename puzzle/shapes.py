"""Whether the keys that name cells, and those that shape the board, fit the grid."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import get_args

from gridwalk.models.basics.errors import plural, quoted, suggestion
from gridwalk.models.basics.grid import Cell, cell_name, cells_showing
from gridwalk.models.basics.limits import MAX_PORTALS_A_CELL
from gridwalk.models.board.directions import MOVES, STAIRS, Direction
from gridwalk.puzzle.boards import board_of, lattice_of, moves_of
from gridwalk.puzzle.keys import Keys
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.pairs import pairs_of
from gridwalk.puzzle.places import joined_by
from gridwalk.puzzle.text.symbols import symbols_named
from gridwalk.puzzle.text.values import Place
from gridwalk.puzzle.traits import cells_by_key

Faults = Iterator[tuple[str, str]]
"""Each key that has no meaning, with the reason."""


def misplaced_cells(puzzle: Keys) -> Faults:
    grid = legend_of(puzzle).rows
    named = legend_of(puzzle).named
    in_order: list[Cell] = []
    rows = len(grid)
    columns = len(grid[0])
    shown: dict[str, list[Cell]] = {}
    present = set(chain(*grid)) if named else set()
    for cell, entry in cells_showing(grid, {entry for entry in present if str(entry) in named}):
        shown.setdefault(str(entry), []).append(cell)
    for key, item in cells_by_key(puzzle, "ends", "cells", "pairs", "partners"):
        if isinstance(item, str):
            found = {symbol: shown[symbol] for symbol in symbols_named(item) if symbol in shown}
            yield from ((key, fault) for fault in _badly_shown(key, item, found))
        elif not (1 <= item[0] <= rows and 1 <= item[1] <= columns):
            yield key, f"cell {cell_name(item)} is outside the {rows} by {columns} grid (cells count from 1,1)"
        if key == "in_order":
            in_order += [cells[0] for cells in found.values()] if isinstance(item, str) else [item]
    if len(set(in_order)) < len(in_order) and not puzzle.revisits:
        yield "in_order", "a cell is listed twice, but a path enters it only once"


def _badly_shown(key: str, item: str, found: dict[str, list[Cell]]) -> Iterator[str]:
    is_an_end = key in ("start", "end")
    if is_an_end and item in get_args(Place):
        return
    may_be_absent = len(symbols_named(item)) > 1 or key == "portals"
    if not found and (is_an_end or not may_be_absent):
        hint = f"; {suggestion(item, get_args(Place))}" if is_an_end and len(item) > 2 else ""
        yield f"{quoted(item)} is not known, and no cell shows it{hint}"
    for symbol, cells in found.items():
        if key == "in_order" and len(cells) > 1:
            yield f"{len(cells)} cells show {quoted(symbol)}, so their order is not given"


def _not_twice(symbol: str, cells: list[Cell]) -> Iterator[str]:
    if len(cells) != 2:
        places = ", ".join(map(cell_name, cells[:5])) + (", ..." if cells[5:] else "")
        yield f"{quoted(symbol)} must show exactly twice, but shows on {plural(len(cells), 'cell')}: {places}"


def mispaired(puzzle: Keys) -> Faults:
    key = "pairs" if puzzle.pairs else "grid"
    board = board_of(puzzle)
    if not (pairs := pairs_of(puzzle, board)):
        yield key, "no cell shows a pair"
    for name, cells in pairs:
        yield from ((key, fault) for fault in _not_twice(name, board.cells_along(cells)))
    for cell, times in Counter(cell for _, cells in pairs for cell in cells).items():
        if times > 1:
            yield key, f"cell {board.name(cell)} is given twice, but the paths share no cell"
    if len(board.pairs) < len(pairs):
        yield key, "a pair of cells goes by its number, which is also another pair's symbol; list the symbols first"


def misshapen(puzzle: Keys) -> Faults:
    lattice = lattice_of(puzzle)
    if lattice.rows % lattice.floors:
        yield "floors", f"{plural(lattice.rows, 'row')} cannot be {lattice.floors} floors of equal height"
    if lattice.is_hex and lattice.wraps_rows and lattice.height % 2:
        yield "wrap", f"hexagons fit across the seam only with an even number of rows, not {lattice.height}"
    if puzzle.jump and (puzzle.slide or not puzzle.cut_corners):
        other = "slide" if puzzle.slide else "cut_corners = false"
        yield "jump", f"a jump goes over anything, so it cannot go with {other}"
    low = min((it for it in legend_of(puzzle).meanings.values() if isinstance(it, int)), default=0)
    if puzzle.jump and low < 0:
        yield "jump", f"a jump is 0 or more moves long, but a cell is {low}"
    if puzzle.portals:
        board = board_of(puzzle)
        steps = Counter[int]()
        for cells in joined_by(board, puzzle.portals):
            if len(set(cells)) == 1:
                yield "portals", f"cell {board.name(cells[0])} is paired with itself"
            steps.update(dict.fromkeys(cells, len(cells) - 1))
        for cell, count in steps.items():
            if count > MAX_PORTALS_A_CELL:
                cause = f"is joined to {count:,} others, past the limit of {MAX_PORTALS_A_CELL}"
                yield "portals", f"cell {board.name(cell)} {cause}"
    yield from _too_far_apart(puzzle)


def _too_far_apart(puzzle: Keys) -> Faults:
    """Touching cells always pass, so that a maze keeps its walls when someone tries other moves on it."""
    near = {*MOVES["king"], *moves_of(puzzle)}
    far = [
        (key, a, b)
        for key in ("walls", "one_way")
        for a, b in getattr(puzzle, key)
        if not near & {Direction(b[0] - a[0], b[1] - a[1]), Direction(a[0] - b[0], a[1] - b[1])}
    ]
    if far:  # across a seam, up the stairs, by a jump or through a portal
        board = board_of(Keys.model_construct(**{**dict(puzzle), "walls": (), "one_way": (), "slide": False})).unchained
        beside = [board.lattice.ahead(direction) for direction in (*near, *STAIRS)]
        for key, a, b in far:
            i, j = board.index(a), board.index(b)
            do_touch = any(ahead[i] == j or ahead[j] == i for ahead in beside)
            if i == j or not (do_touch or j in board.links[i]):
                yield key, f"cells {cell_name(a)} and {cell_name(b)} are not one move apart"
