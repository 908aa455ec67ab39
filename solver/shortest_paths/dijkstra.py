"""Dijkstra's algorithm on a graph that is given as arrays. No weight may be below 0."""

import heapq
import math
import sys
from collections.abc import Sequence

from gridwalk.models.basics.lazy import Array, numpy
from gridwalk.models.basics.limits import MAX_MEASURE
from gridwalk.models.board import Board
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget


def integers(numbers: Sequence[int]) -> Array:
    """Left to itself, NumPy holds 2^63 as unsigned, and joins that with a signed integer as a float."""
    fits = max(map(abs, numbers), default=0) <= MAX_MEASURE // 4  # a few can still be added
    return numpy.array(numbers, numpy.int64 if fits else object)


def exact(weights: Array, nodes: int) -> Array:
    """As floats, which have an infinity, if every total fits one exactly. Otherwise as Python's integers."""
    fits = (int(weights.max(initial=0)) - int(weights.min(initial=0))) * (nodes + 2) < 2**52
    return weights.astype(float if fits else object)


def least_costs(nodes: int, tails: Array, heads: Array, weights: Array, source: int, budget: Budget) -> Array:
    """From the source to each node; infinity where there is no way. The weights are `exact`."""
    enough = tuning.ARCS_FOR_LOADED_SCIPY if "scipy.sparse.csgraph" in sys.modules else tuning.ARCS_FOR_SCIPY
    budget.check(len(tails) // 5)
    if len(tails) < enough or weights.dtype == object:
        return _in_python(nodes, tails, heads, weights, source, budget)
    from scipy.sparse import csgraph, csr_array

    places = tails.astype(numpy.int32), heads.astype(numpy.int32)  # before 1.15, SciPy takes no wider ones
    return numpy.asarray(csgraph.dijkstra(csr_array((weights, places), (nodes, nodes)), indices=source))


def by_tail(nodes: int, tails: Array) -> tuple[Array, Array]:
    """The arcs in the order of their tails, and where in that order each node's begin."""
    return numpy.argsort(tails, kind="stable"), numpy.append(0, numpy.bincount(tails, minlength=nodes).cumsum())


def _in_python(nodes: int, tails: Array, heads: Array, weights: Array, source: int, budget: Budget) -> Array:
    order, first_arcs = by_tail(nodes, tails)
    first = first_arcs.tolist()
    onto = heads[order].tolist()
    costs = weights[order].tolist()
    least = [math.inf] * nodes
    heap = [(0, source)]
    least[source] = 0
    while heap:
        spent, a = heapq.heappop(heap)
        if a % 1024 == 0:
            budget.check(0)
        if spent == least[a]:
            for arc in range(first[a], first[a + 1]):
                b = onto[arc]
                total = spent + costs[arc]
                if total < least[b]:
                    least[b] = total
                    heapq.heappush(heap, (total, b))
    return numpy.array(least, weights.dtype)


def across(board: Board, by_arc: Array, sources: dict[int, int], budget: Budget, backwards: bool = False) -> Array:
    """For each cell: the least that a source's own cost, of any sign, and the steps from it or to it add up to."""
    cells = len(board.values)
    lowest = min(sources.values(), default=0)
    tails, heads = board.arcs.tails, board.arcs.heads
    if backwards:
        tails, heads = heads, tails
    tails, heads = numpy.append(tails, [cells] * len(sources)), numpy.append(heads, list(sources))
    weights = exact(numpy.append(by_arc, integers(list(sources.values()))), cells)
    weights[len(by_arc) :] -= lowest
    found: Array = least_costs(cells + 1, tails.astype(int), heads.astype(int), weights, cells, budget)[:-1] + lowest
    return found
