"""Dynamic programming over sets of cells, for a total that depends on the order, such as `sum(step * value)`.

Two unfinished paths have the same future if they stand on the same cell with the same states, and can still reach the
same cells. Only the better of them goes on. On a small board that leaves far fewer of them than there are paths.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from gridwalk.models.basics.errors import PuzzleError
from gridwalk.models.basics.lazy import Array, numpy
from gridwalk.models.basics.limits import MAX_MEASURE
from gridwalk.models.board import Board
from gridwalk.models.formulas.product_graph import ProductGraph
from gridwalk.models.measures.totals import Total
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.control.open_stage import OpenStage
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.shortest_paths.best import Walks, growing_networks
from gridwalk.solver.shortest_paths.goals import Goal, costs_along


class _Prefixes(NamedTuple):
    """The unfinished paths of one length."""

    node: Array
    room: Array
    """The cells that each can still reach, as bits."""
    cost: Array
    parent: Array

    def keeping(self, chosen: Array) -> "_Prefixes":
        return _Prefixes(*(column[chosen] for column in self))


def start(stage: OpenStage) -> None:
    task = stage.task
    measure = stage.so_far.stage.measure
    board = stage.task.board
    depends_on_order = isinstance(measure, Total) and measure.weights(board) is None
    is_one_open_path = not (board.closed or board.pairs)
    if depends_on_order and is_one_open_path and len(board.cells) in tuning.SUBSET_CELLS and task.has_all_memories:
        stage.enlist(_slices(task, stage.so_far), tuning.SWEEP_SHARE, tuning.SUBSET_HEAD_START)


def _slices(task: Task, so_far: BestSoFar) -> Iterator[None]:
    board, budget = task.board, so_far.budget
    goal = Goal(costs_along(so_far.stage), lower_bound=None)
    with suppress(PuzzleError):  # a formula may fail where only a walk gets to
        most_states = tuning.WALK_STATES_A_CELL * len(board.cells)
        product = ProductGraph(board, task.memories, goal.weights, most_states, budget.check)
        ((walks, (costs,), _),) = growing_networks(product, [goal], budget)
        if int(abs(costs).max(initial=0)) * (len(board.cells) + 1) <= MAX_MEASURE:
            yield from _cheapest_path(task, walks, costs.astype(numpy.int64), so_far)


def _cheapest_path(task: Task, walks: Walks, costs: Array, so_far: BestSoFar) -> Iterator[None]:
    network = walks.network
    cells = _CellBits(task.board)
    bits = numpy.zeros(network.nodes, numpy.int64)
    bits[: len(walks.cells)] = cells.bits[walks.cells]
    degrees = numpy.bincount(network.tails, minlength=network.nodes)
    layers = [_Prefixes(*numpy.array([[network.source], [cells.everything], [0], [-1]]))]
    least = math.inf
    while len(layers[-1].node):
        last = layers[-1]
        arcs = network.arcs_from(last.node)
        parents = numpy.repeat(numpy.arange(len(last.node)), degrees[last.node])
        longer = _Prefixes(network.heads[arcs], last.room[parents], last.cost[parents] + costs[arcs], parents)

        finished = longer.keeping(longer.node == network.sink)
        if len(finished.cost) and finished.cost.min() < least:
            least = int(finished.cost.min())
            nodes = _traced_back(layers, finished.parent[finished.cost.argmin()])
            so_far.offer(task.verified(tuple(walks.cells[nodes].tolist()), "dp"))

        longer = longer.keeping(longer.room & bits[longer.node] != 0)
        here = bits[longer.node]
        reached = cells.reached(here, longer.room)
        can_end = reached & cells.ends != 0
        layers.append(_best_of_each_kind(longer._replace(room=reached & ~here).keeping(can_end)))
        so_far.budget.check(100 + len(arcs) // 5)
        if sum(len(layer.node) for layer in layers) > tuning.SUBSET_STATES:
            return
        yield
    so_far.cap(-least, "dp")


def _best_of_each_kind(prefixes: _Prefixes) -> _Prefixes:
    ranked = prefixes.keeping(numpy.lexsort([prefixes.cost, prefixes.room, prefixes.node]))
    is_first = (numpy.diff(ranked.node, prepend=-1) != 0) | (numpy.diff(ranked.room, prepend=-1) != 0)
    return ranked.keeping(is_first)


def _traced_back(layers: list[_Prefixes], prefix: int) -> list[int]:
    nodes = []
    for layer in reversed(layers[1:]):
        nodes.append(layer.node[prefix])
        prefix = layer.parent[prefix]
    return nodes[::-1]


class _CellBits:
    """Sets of cells as 64-bit integers."""

    _CHUNK = 12  # bits. For each such chunk of a set, a table has the cells that are one step on

    def __init__(self, board: Board) -> None:
        self.bits = numpy.zeros(len(board.values), numpy.int64)
        self.bits[board.cells] = 1 << numpy.arange(len(board.cells))
        self.everything = self.bits.sum()
        self.ends = self.bits[list(board.ends)].sum()
        self.tables = []
        for first in range(0, len(board.cells), self._CHUNK):
            table = numpy.zeros(1, numpy.int64)
            for cell in board.cells[first : first + self._CHUNK]:
                table = numpy.append(table, table | numpy.bitwise_or.reduce(self.bits[board.steps[cell]]))
            self.tables.append((first, table))

    def reached(self, sources: Array, rooms: Array) -> Array:
        """A flood from each source, within its room."""
        reached = sources.copy()
        growing = numpy.arange(len(sources))
        while len(growing):
            before = reached[growing]
            after = before.copy()
            for first, table in self.tables:
                after |= table.take(before >> first & len(table) - 1)
            after &= rooms[growing]
            reached[growing] = after
            growing = growing[after != before]
        return reached
