"""Searches as contestants get them wrong, on a case's graph of (cell, memory)."""

import heapq
import math
from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import count
from operator import sub

from gridwalk.judge.mistakes.mistake import Nearness
from gridwalk.models.basics.graphs import distances
from gridwalk.models.formulas.tree import HEADING
from gridwalk.solver.search.state_graph import SINK, SOURCE, StateGraph, Tree

Search = Callable[[StateGraph], Tree]


@lru_cache(maxsize=2)
def marking(marks_in: Callable[[StateGraph], list[Hashable]], order: tuple[int, ...] | None, graph: StateGraph) -> Tree:
    """Dijkstra's algorithm, which closes at once all the nodes that have the same mark.

    `order` ranks the directions in which it looks. Without one it has the best of luck: of equal ways it takes the one
    that has used least. A case that it then gets wrong, it gets wrong in any order.
    """
    tree = Tree({}, {})
    tick = count()
    closed: set[Hashable] = set()
    used = _used(graph)
    marks = marks_in(graph)
    queue: list[tuple[float, int, int, int, int]] = [(0, 0, 0, SOURCE, SOURCE)]
    while queue:
        spent, steps, _, node, parent = heapq.heappop(queue)
        if marks[node] in closed:
            continue
        closed.add(marks[node])
        tree.costs[node] = spent
        if node != SOURCE:
            tree.parents[node] = parent
        for head, cost in _in_order(graph, node, order):
            if marks[head] in closed:
                continue
            rank = next(tick) if order else used[head]
            heapq.heappush(queue, (spent + cost, steps + 1, rank, head, node))
    return tree


def cells_alone(graph: StateGraph) -> list[Hashable]:
    return [vertex[0] for vertex in graph.vertices]


def with_half_a_heading(axis: int, graph: StateGraph) -> list[Hashable]:
    """Of the last move, a mark holds only the rows or only the columns, so two directions are taken for one."""
    place = 1 + graph.states.index(HEADING)
    directions = graph.board.directions

    def mark(vertex: tuple[int, ...]) -> Hashable:
        has_moved = len(vertex) > 1 and vertex[place] >= 0
        if not has_moved:
            return vertex
        half = directions[vertex[place]][axis]
        return (*vertex[:place], "moved", half, *vertex[place + 1 :])

    return list(map(mark, graph.vertices))


def _in_order(graph: StateGraph, node: int, order: Sequence[int] | None) -> list[tuple[int, float]]:
    def rank(arc: tuple[int, float]) -> int:
        way = -1 if arc[0] == SINK else graph.board.way(graph.vertices[node][0], graph.vertices[arc[0]][0])
        return order[way] if order and 0 <= way < len(order) else way

    return sorted(graph.arcs[node], key=rank) if order and node != SOURCE else graph.arcs[node]


@lru_cache(maxsize=2)
def _used(graph: StateGraph) -> list[int]:
    """For each node, how far its states are from those at the start."""
    first = graph.vertices[min(2, len(graph.vertices) - 1)][1:]  # the source and the sink come before it
    away = {states: sum(map(abs, map(sub, states, first))) for states in {vertex[1:] for vertex in graph.vertices}}
    return [away[vertex[1:]] for vertex in graph.vertices]


def settling_early(is_by_cost: bool, order: Sequence[int], graph: StateGraph) -> Tree:
    """A node keeps the cost with which it was first reached: from a plain queue, or from one in the order of cost."""
    tree = Tree({SOURCE: 0}, {})
    tick = count()
    queue: list[tuple[float, int, int]] = [(0, next(tick), SOURCE)]
    while queue:
        *_, node = heapq.heappop(queue)
        for head, cost in _in_order(graph, node, order):
            total = tree.costs[node] + cost
            if head not in tree.costs or (head == SINK and total < tree.costs[SINK]):
                tree.costs[head], tree.parents[head] = total, node
                heapq.heappush(queue, (total if is_by_cost else 0, next(tick), head))
    return tree


def in_passes(passes: int, is_to_and_fro: bool, graph: StateGraph) -> Tree:
    """Bellman-Ford, row by row."""
    nodes = [SOURCE, *sorted(range(2, len(graph.vertices)), key=graph.vertices.__getitem__)]
    return graph.relaxed(nodes + nodes[::-1] if is_to_and_fro else nodes, passes)[0]


def nearness(search: Search, graph: StateGraph, minds_the_states: bool) -> Nearness:
    """How near a search is to a wrong answer: the cells that it has wrong, and those that it reaches too spent.

    The latter are no sign for a search that minds the states, and only takes two directions for one.
    """
    if graph.cheapest is None:
        return Nearness()
    found, right = _by_cell(graph, search(graph)), _by_cell(graph, graph.cheapest)
    wrong = [cell for cell in right if cell not in found or found[cell][0] != right[cell][0]]
    spent = [] if minds_the_states else [cell for cell in found if found[cell][1] > right[cell][1]]
    if not (wrong or spent):
        return Nearness((0, 0, len(right)))
    focus = wrong or sorted(distances(spent, graph.board.links, 2))
    return Nearness((bool(wrong), len(wrong) + len(spent)), focus, good_ends=wrong)


def _by_cell(graph: StateGraph, tree: Tree) -> dict[int, tuple[float, float]]:
    """The least cost of each cell, and the least that has been used on reaching it."""
    least: dict[int, tuple[float, float]] = {}
    for node in tree.costs.keys() - {SOURCE, SINK}:
        cost, used = least.get(graph.vertices[node][0], (math.inf, math.inf))
        least[graph.vertices[node][0]] = min(cost, tree.costs[node]), min(used, _used(graph)[node])
    return least
