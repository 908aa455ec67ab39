"""The two sides of a path: its early cells, which a question is about, and the late ones that follow.

In the plane they cannot cross. CP-SAT would see that only by trying.
"""

from collections import defaultdict
from collections.abc import Iterator

from gridwalk.models.basics.graphs import distances
from gridwalk.models.board import Board, Step
from gridwalk.models.board.directions import COMPASS
from gridwalk.models.encodings.model import Expression, Flag, Flags, PathModel, negated
from gridwalk.models.residues import joint_residues
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.control.so_far import record

_RIM_CELLS_BACK = 4
"""A skipped cell breaks the chain of implications along the rim, so each cell looks back past a few."""


def has_sides(board: Board) -> bool:
    """The path runs from one cell to another, by steps between the sides of squares."""
    is_a_sheet = board.is_flat and set(board.directions) <= set(COMPASS.values()) and min(board.rows, board.columns) > 1
    has_two_ends = not board.closed and len(board.starts) == len(board.ends) == 1
    return is_a_sheet and has_two_ends and len(board.values) >= tuning.SIDES_CELLS


def keep_apart(model: PathModel, early: Flags, skipped: Flags) -> None:
    """`early` are the path's cells up to some place. A cell that is neither early nor skipped is late."""
    record("sides")
    board, cp = model.board, model.cp
    rims = _rims(board)

    def not_late(cell: int) -> list[Flag]:
        return [flags[cell] for flags in (early, skipped) if cell in flags] or [model.true]

    for rim in rims:  # each rim is met in its own order
        for place, cell in enumerate(rim):
            if cell in early:
                for before in rim[max(0, place - _RIM_CELLS_BACK) : place]:
                    cp.add_bool_or([~early[cell], *not_late(before)])

    # Where the early part touches itself, it shuts in the square on one side. No square is shut in twice.
    shut_in: dict[Step, list[Flag]] = defaultdict(list)
    for square in model.paced(_squares(board, early)):
        doors = []
        for a, b, c, d in (square[turn:] + square[:turn] for turn in range(4)):
            if a < c and a in early and c in early:  # nor has any square early cells on just one diagonal
                cp.add_bool_or([~early[a], ~early[c], *not_late(b), *not_late(d)])
            if a in early and b in early:
                door = model.flag("shuts_in")
                doors.append(door)
                shut_in[min(a, b), max(a, b)].append(door)
                cp.add_bool_or([~door, *not_late(c)])
                cp.add_bool_or([~door, *not_late(d)])
        cp.add_at_most_one(doors)
    for (a, b), doors in shut_in.items():
        if rims or len(doors) == 2:  # round an inner end, it may shut out the rim instead
            cp.add_bool_or([~early[a], ~early[b], model.edges.get((a, b), model.false), *doors])


def _squares(board: Board, cells: Flags) -> Iterator[tuple[int, ...]]:
    """Each block of two by two that has one of these cells, clockwise."""
    width = board.columns
    for corner in sorted({cell - back for cell in cells for back in (0, 1, width, width + 1)}):
        if 0 <= corner < len(board.values) - width and corner % width < width - 1:
            yield corner, corner + 1, corner + width + 1, corner + width


def _rims(board: Board) -> list[list[int]]:
    """The two ways round the edge of the grid from the start to the end, if both lie on it."""
    (start,), (end,) = board.starts, board.ends
    width = board.columns
    size = len(board.values)
    top, right = range(width - 1), range(width - 1, size - 1, width)
    bottom, left = range(size - 1, size - width, -1), range(size - width, 0, -width)
    rim = [*top, *right, *bottom, *left]
    if start not in rim or end not in rim:
        return []
    rim = rim[rim.index(start) :] + rim[: rim.index(start)]
    return [way[: way.index(end) + 1] for way in (rim, [start, *rim[:0:-1]])]


def count_skips(model: PathModel, skipped: Flags, length: Expression, longest: int) -> None:
    """The length says how many cells of each colour are skipped."""
    (start,), (end,) = model.board.starts, model.board.ends
    colours = model.board.colours
    assert colours
    pairs = model.integer(0, max(0, longest // 2), "pairs")
    is_odd = int(colours[start] == colours[end])
    model.cp.add(length == 2 * pairs + is_odd)
    for colour, used in ((colours[start], pairs + is_odd), (1 - colours[start], pairs)):
        flags = [flag for cell, flag in skipped.items() if colours[cell] == colour]
        model.cp.add(model.count(flags) + used == len(flags))


def relax_the_late_part(model: PathModel, task: Task, early: Flags, skipped: Flags) -> None:
    """For a model of the early cells alone: the skipped ones leave the right remainder, and late ones have edges."""
    record("early relaxation")
    board, cp = model.board, model.cp
    congruence = joint_residues(task)
    for cell, used in model.used.items():
        cp.add(used == early.get(cell, 0))
    weights = [congruence.weights[cell] for cell in skipped]
    total = sum(weights) - model.weighted(list(skipped.values()), weights)
    cp.add(total == congruence.modulus * model.integer(0, sum(weights), "quotient") + congruence.remainder)
    near = distances(early, board.links, 2)
    edges = {frozenset((a, b)): model.flag("late") for a in near for b in board.links[a]}
    for cell in model.paced(near):
        is_late = 1 - skipped[cell] - early.get(cell, 0)
        cp.add(is_late >= 0)
        degree = model.count(edges[frozenset((cell, other))] for other in board.links[cell])
        cp.add(degree == 2 * is_late + model.last.get(cell, 0) - (cell in board.ends))


def late_part_as_a_circuit(model: PathModel, early: Flags, last_early: Flags) -> None:
    """The whole circuit implies it. But only so does the LP see how long a way it is through the cells still needed."""
    record("late circuit")
    cp = model.cp
    depot = len(model.board.values)
    (end,) = model.board.ends
    late = model.flags("late", model.used)
    for cell, flag in model.paced(late.items()):
        cp.add(flag == model.used[cell] - early.get(cell, 0) + last_early.get(cell, 0))
    arcs = {(a, b): model.both(arc, late[a]) for (a, b), arc in model.paced(model.arcs.items())}
    circuit = [(a, b, arc) for (a, b), arc in arcs.items()] + [(cell, cell, negated(late[cell])) for cell in late]
    circuit += [(depot, cell, flag) for cell, flag in last_early.items()]
    cp.add_circuit([*circuit, (end, depot, late[end]), (depot, depot, negated(late[end]))])
    for (a, b), arc in arcs.items():
        cp.add(arc + arcs.get((b, a), 0) <= late[a])
