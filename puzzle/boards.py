"""From a puzzle's keys to its board."""

from collections.abc import Callable, Iterable
from itertools import chain, combinations

from gridwalk.models.basics.grid import BLOCKED, OPEN, Cell, Entry, Meaning
from gridwalk.models.basics.lazy import Array, numpy
from gridwalk.models.board import Board, steps
from gridwalk.models.board.chain import chained
from gridwalk.models.board.directions import COMPASS, MOVES, STAIRS, WAIT, Direction
from gridwalk.models.board.lattice import NOWHERE, Lattice
from gridwalk.puzzle.keys import Keys
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.pairs import pairs_of
from gridwalk.puzzle.places import ends_at, joined_by

_FEW_CELLS = 1000


def moves_of(puzzle: Keys) -> tuple[Direction, ...]:
    moves = [puzzle.moves] if isinstance(puzzle.moves, str) else puzzle.moves
    groups = [MOVES[move] if isinstance(move, str) else [Direction(*move)] for move in moves]
    return tuple(chain(*groups))


def lattice_of(puzzle: Keys) -> Lattice:
    grid = legend_of(puzzle).rows
    is_hex = any(move.kind == "slant" for move in moves_of(puzzle))
    wraps = puzzle.wrap in (True, "rows"), puzzle.wrap in (True, "columns")
    return Lattice(len(grid), len(grid[0]), puzzle.floors, *wraps, is_hex)


def board_of(puzzle: Keys, check_clock: Callable[[int], None] = lambda work: None) -> Board:
    lattice = lattice_of(puzzle)
    written = list(chain.from_iterable(legend_of(puzzle).rows))
    meanings: dict[Entry, Meaning] = {OPEN: "open"} if legend_of(puzzle).is_on_corners else legend_of(puzzle).meanings
    plain = {"blocked": BLOCKED, **dict.fromkeys(["open", *COMPASS], OPEN)}
    entry_of = {entry: plain[meaning] if isinstance(meaning, str) else meaning for entry, meaning in meanings.items()}
    entries = list(map(entry_of.__getitem__, written))
    is_bent = lattice.wraps or lattice.is_hex or puzzle.floors > 1 or puzzle.portals or puzzle.slide or puzzle.jump
    board = Board(
        lattice,
        written,
        entries,
        values=[entry if type(entry) is int else 0 for entry in entries],
        cells=[cell for cell, entry in enumerate(entries) if entry != BLOCKED],
        starts=frozenset(),
        ends=frozenset(),
        build_arcs=lambda: _arcs(puzzle, board, meanings),
        closed=puzzle.closed,
        revisits=puzzle.revisits,
        base=puzzle.base,
        is_flat=not is_bent,
        check_clock=check_clock,
    )
    board.starts, board.ends = _open_ends(board, puzzle.start), _open_ends(board, puzzle.end)
    has_obstacles = puzzle.walls or puzzle.one_way or not puzzle.cut_corners or COMPASS.keys() & meanings.values()
    if len(entries) <= _FEW_CELLS and not (is_bent or has_obstacles):
        board.plain = steps.plain_steps(lattice, tuple(dict.fromkeys(moves_of(puzzle))), frozenset(board.cells))
    if legend_of(puzzle).is_on_corners:
        counts = legend_of(puzzle).meanings
        rows = enumerate(legend_of(puzzle).written, 1)
        faces = ((board.index((r, c)), counts[entry]) for r, row in rows for c, entry in enumerate(row, 1))
        board.faces = {corner: count for corner, count in faces if isinstance(count, int)}
    pairs = {name: (cells[0], cells[-1]) for name, cells in pairs_of(puzzle, board)}
    return chained(board, pairs) if pairs else board


def _open_ends(board: Board, where: str | Iterable[Cell | str]) -> frozenset[int]:
    if where == "any":
        return frozenset(board.cells)
    return frozenset(cell for cell in ends_at(board, where) if board.entries[cell] != BLOCKED)


def _arcs(puzzle: Keys, board: Board, meanings: dict[Entry, Meaning]) -> steps.Arcs:
    lattice = board.lattice
    is_open = board.flagged(board.cells)
    pairs = (*puzzle.walls, *((b, a) for a, b in (*puzzle.walls, *puzzle.one_way)))
    barred = numpy.array([[board.index(a), board.index(b)] for a, b in pairs], int).reshape(-1, 2)
    slopes = {
        COMPASS[word]: numpy.array([meanings[entry] == word for entry in board.written])
        for word in COMPASS.keys() & meanings.values()
        if isinstance(word, str)
    }

    def legal(direction: Direction, targets: Array) -> Array:
        targets = steps.between_open_cells(targets, is_open)
        for way, is_slope in slopes.items():
            if direction not in (way, WAIT):  # a slope is left only its own way
                targets = numpy.where(is_slope, NOWHERE, targets)
        return steps.without_barred(targets, barred) if pairs else targets

    def moved(direction: Direction) -> Array:
        board.check_clock(len(board.values) // 20)
        if direction == WAIT:
            return legal(WAIT, lattice.ahead(WAIT))
        targets = legal(direction, lattice.ahead(direction, numpy.array(board.values) if puzzle.jump else None))
        if direction.is_diagonal and not puzzle.cut_corners:
            targets = steps.without_cut_corners(targets, lattice, direction, is_open)
        return steps.sliding(targets) if puzzle.slide else targets

    targets = {direction: moved(direction) for direction in moves_of(puzzle)}
    more = {direction: lattice.ahead(direction) for direction in STAIRS if lattice.floors > 1}
    portals = [pair for cells in joined_by(board, puzzle.portals) for pair in combinations(cells, 2)]
    more |= steps.through_portals(portals, len(board.values))
    targets |= {direction: legal(direction, each) for direction, each in more.items()}
    may_coincide = bool(lattice.wraps or puzzle.slide or puzzle.jump or puzzle.portals)
    return steps.as_arcs(targets, may_coincide, board.check_clock)
