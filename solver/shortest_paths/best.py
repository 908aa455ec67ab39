"""The best walks: build the product graph as far as is needed, and keep the best routes across it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from random import Random

from gridwalk.models.basics.graphs import distances
from gridwalk.models.basics.lazy import Array, numpy
from gridwalk.models.basics.limits import MAX_WALK_STATES
from gridwalk.models.board import Board, Path
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.formulas.product_graph import ProductGraph
from gridwalk.models.task import Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.shortest_paths.dijkstra import integers
from gridwalk.solver.shortest_paths.goals import Goal
from gridwalk.solver.shortest_paths.network import Network


@dataclass(frozen=True, eq=False)
class Walks:
    network: Network
    cells: Array
    """The cell of each node."""
    may_cross: bool = True
    """If not, the walks that cross themselves do not count."""

    def one(self) -> Path | None:
        route = self.network.one()
        return route and tuple(self.cells[route].tolist())

    def each(self) -> Iterator[Path]:
        return self.network.each(self.cells, self.may_cross)

    def drawn(self, wanted: int, rng: Random) -> Iterator[Path]:
        return (tuple(self.cells[route].tolist()) for route in islice(self.network.drawn(rng), wanted))

    def count(self, modulus: int | None = None) -> int:
        total = self.network.count(modulus) if self.are_all_counted else sum(1 for _ in self.each())
        return total % modulus if modulus else total

    def reached(self, only_ends: bool = False) -> set[int]:
        """The cells that some walk is on, or ends on."""
        tails, heads = self.network.trimmed.tails, self.network.trimmed.heads
        return set(
            self.cells[tails[heads == self.network.sink if only_ends else tails != self.network.source]].tolist()
        )

    def steps(self) -> tuple[Array, Array]:
        """The steps that some walk takes, as their tails and their heads. One may come several times."""
        network = self.network.trimmed
        is_step = (network.tails != network.source) & (network.heads != network.sink)
        return self.cells[network.tails[is_step]], self.cells[network.heads[is_step]]

    @cached_property
    def are_all_counted(self) -> bool:
        """No walk is left out for crossing itself. That is sure if all their steps together never lead back."""
        return self.may_cross or has_no_cycle(*self.steps(), self.network.budget)


def has_no_cycle(tails: Array, heads: Array, budget: Budget) -> bool:
    cells = numpy.unique(numpy.append(tails, heads))
    source = cells.max(initial=0) + 1
    tails = numpy.append(tails, [source] * len(cells)).astype(int)
    heads = numpy.append(heads, cells)
    return Network(source + 2, tails, heads, budget).layers is not None


def best_walks(
    board: Board,
    memories: Sequence[Memory],
    goals: Sequence[Goal],
    budget: Budget,
    most_states: int = MAX_WALK_STATES,
    one_will_do: bool = False,
) -> Walks:
    product = ProductGraph(
        board, memories, [part for goal in goals for part in goal.weights], most_states, budget.check
    )
    if goals and goals[0].is_fewest_steps:
        product.drop_dominated()
    for walks, weights, beyond in growing_networks(product, goals, budget):
        if (network := best_routes(walks.network, goals, weights, beyond)) is None:
            continue
        is_unexplored = numpy.zeros(len(network.tails), bool) if beyond is None else network.tails == beyond
        if not is_unexplored.any():
            return replace(walks, network=network)
        if one_will_do and ((network.heads == network.sink) & ~is_unexplored).any():
            return replace(walks, network=network.keeping(~is_unexplored))
    raise AssertionError("nothing lies beyond the whole network")


def best_routes(network: Network, goals: Sequence[Goal], weights: list[Array], beyond: int | None) -> Network | None:
    """None if a goal without a lower bound must choose while the earlier goals still let a best route go beyond."""
    for goal, each in zip(goals, weights, strict=True):
        if goal.lower_bound is None and beyond is not None and (network.tails == beyond).any():
            return None
        network = network.lowest(each) if goal.is_peak else network.cheapest(each)
    return network


def growing_networks(
    product: ProductGraph, goals: Sequence[Goal], budget: Budget
) -> Iterator[tuple[Walks, list[Array], int | None]]:
    """The walks so far and each goal's weights: once an end is met, each time they double, and when they are whole.

    Until then there is one more node, which stands for all that lies further on. Its cost is a lower bound, so
    if no best route passes it, nothing further on matters.
    """
    board = product.board
    looked = 0
    may_stop_early = bool(goals) and goals[0].lower_bound is not None
    is_cut_off: bool | None = None
    while not (product.is_whole or is_cut_off):
        if may_stop_early and product.ends and product.size >= 2 * looked:
            looked = product.size
            yield _so_far(product, goals, budget, is_partial=True)
        if is_cut_off is None and not product.ends and product.size > 100 * len(board.cells):
            is_cut_off = board.ends.isdisjoint(distances(board.starts, board.steps))  # or a state might grow for ever
        product.grow()
    yield _so_far(product, goals, budget, is_partial=False)


def _so_far(
    product: ProductGraph, goals: Sequence[Goal], budget: Budget, is_partial: bool
) -> tuple[Walks, list[Array], int | None]:
    starts = product.starts
    tails, heads, _ = product.all_arcs()
    ends = product.all_ends()
    beyond, source, sink = range(product.size, product.size + 3)
    frontier = numpy.arange(product.layers[-2] if is_partial else beyond, beyond)
    arcs = [(source, starts), (tails, heads), (frontier, beyond), (ends, sink)]
    if is_partial:
        arcs.append((beyond, sink))
    tails, heads = (
        numpy.concatenate(side, dtype=numpy.int32, casting="unsafe")
        for side in zip(*(numpy.broadcast_arrays(*map(numpy.atleast_1d, pair)) for pair in arcs), strict=True)
    )
    depths = numpy.repeat(numpy.arange(len(product.layers) - 1), numpy.diff(product.layers))
    ranks = None if product.is_the_board else numpy.append(depths, [len(product.layers) - 1, -1, len(product.layers)])

    def weights(goal: Goal) -> Array:
        first, steps, last = product.weights(goal.weights)
        if not is_partial:
            return numpy.concatenate([first, steps, last])
        # The step to the last node costs what the cheapest step does, which keeps equal steps equal.
        lower_bound = goal.lower_bound or 0
        step = lower_bound if goal.is_peak else max(0, int(steps.min()) if len(steps) else 0)
        to_beyond = integers([step]).repeat(len(frontier))
        return numpy.concatenate(
            [first, steps, to_beyond, last, integers([lower_bound if goal.is_peak else lower_bound - step])]
        )

    walks = Walks(Network(sink + 1, tails, heads, budget, ranks=ranks), product.all_nodes().here)
    return walks, list(map(weights, goals)), beyond if is_partial else None


def walks_are_paths(task: Task) -> bool:
    task = task.narrowed
    is_exact = not task.board.closed and (task.board.revisits or never_returns(task.board))
    return is_exact and task.has_all_memories and all(objective.measure.summands for objective in task.objectives)


def never_returns(board: Board) -> bool:
    """No chain of steps leads back to a cell."""
    step = next(board.each_step(), None)
    if step and step[0] in board.steps[step[1]]:
        return False  # as on most boards, the very first step can be taken back
    return board.cached("never returns", lambda: has_no_cycle(*board.arcs[:2], Budget()))
