"""`StateGraph`: a small case's whole product graph, in plain Python.

The judge asks about thousands of small cases, and an engine takes longer to start than this takes to answer.
"""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from graphlib import CycleError, TopologicalSorter
from itertools import chain, islice
from typing import NamedTuple

from gridwalk.models.basics.errors import LimitReached
from gridwalk.models.basics.graphs import distances
from gridwalk.models.board import Path
from gridwalk.models.formulas.memory import Along
from gridwalk.models.formulas.tree import HERE, NEXT, Node, State
from gridwalk.models.result import Counted
from gridwalk.models.rules.visit import Visit
from gridwalk.models.task import Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.search.transitions import END, START, Transition, Transitions, Vertex

SOURCE, SINK = 0, 1
_MOST_CELLS, _MOST_NEEDED_CELLS = 500, 6
_STATES_A_CELL = 40
_MOST_PASSES = 40
_MOST_MOVES = 50_000


_Moves = dict[tuple[object, ...], tuple[tuple[int, ...], float] | None]
"""The states after a move and its cost, by the cells that it joins and the states before it."""


class Tree(NamedTuple):
    """What a search has found: for each node its cost, and the node before it."""

    costs: dict[int, float]
    parents: dict[int, int]


def has_a_state_graph(task: Task) -> bool:
    return len(task.board.cells) <= _MOST_CELLS and is_searched_by_states(task)


def is_searched_by_states(task: Task) -> bool:
    """As a contestant would, on a board of any size."""
    board = task.board
    needed = sum(len(rule.cells) for rule in task.rules if isinstance(rule, Visit))
    if board.closed or board.pairs or needed > _MOST_NEEDED_CELLS:
        return False
    return task.has_all_memories and all(objective.measure.summands for objective in task.objectives)


class StateGraph:
    def __init__(self, task: Task, budget: Budget) -> None:
        """Its costs are those of the first objective. Raises `LimitReached` if it is not small."""
        self.task = task
        self.board = task.board
        self._rules = Transitions(task, task.objectives[:1])
        self.states = self._rules.states
        self.vertices: list[Vertex] = [START, END]
        self.arcs: list[list[tuple[int, float]]] = []
        """For each node, the nodes that one step reaches, and what it costs."""
        self.depths = [0, 0]
        """The fewest cells on a walk to each node."""
        self._explore(budget)

    def _explore(self, budget: Budget) -> None:
        board = self.board
        vertices = self.vertices
        rules = self._rules
        shared = _shared_moves(rules.tests, rules.weights, rules.states, board.directions)
        moves = shared if shared is not None and len(shared) < _MOST_MOVES else {}
        kinds = range(len(board.written)) if shared is None else list(zip(board.written, board.values, strict=True))
        numbers = {vertex: node for node, vertex in enumerate(vertices)}
        depths = self.depths

        def link(
            tail: int, cell: int, key: tuple[object, ...], work_out: Callable[..., Transition | None], *given: object
        ) -> None:
            if key not in moves:
                move = work_out(*given)
                moves[key] = move and (move[0][1:], sum(move[1]))
            if known := moves[key]:
                after = (cell, *known[0])
                if after not in numbers:
                    numbers[after] = len(vertices)
                    vertices.append(after)
                    depths.append(depths[tail] + 1)
                self.arcs[tail].append((numbers[after], known[1]))

        self.arcs += [[], []]
        for cell in sorted(board.starts):
            link(SOURCE, cell, (kinds[cell],), rules.opening, cell)
        for node, vertex in islice(enumerate(vertices), 2, None):
            self.arcs.append([])
            a, states = vertex[0], vertex[1:]
            if board.revisits or depths[node] < len(board.cells):  # no path is longer
                for b, way in zip(board.steps[a], board.ways[a], strict=True):
                    link(node, b, (kinds[a], states, kinds[b], way), rules.step, vertex, b)
            if a in board.ends:
                link(node, END[0], (kinds[a], states), rules.closing, vertex)
            budget.check(4 if shared is not None else 30)
            if len(vertices) > _STATES_A_CELL * len(board.written):
                raise LimitReached("the walks have too many states")

    def relaxed(self, order: Sequence[int], passes: int) -> tuple[Tree, bool]:
        """Bellman-Ford, for at most so many passes over the nodes; and whether nothing would change in another."""
        costs, parents = tree = Tree({SOURCE: 0}, {})
        for _ in range(passes):
            is_settled = True
            for node in filter(costs.__contains__, order):
                for head, cost in self.arcs[node]:
                    if costs[node] + cost < costs.get(head, math.inf):
                        costs[head] = costs[node] + cost
                        parents[head] = node
                        is_settled = False
            if is_settled:
                break
        return tree, is_settled

    @cached_property
    def cheapest(self) -> Tree | None:
        """None if it does not settle, as where a cycle gains."""
        tree, is_settled = self.relaxed(range(len(self.vertices)), _MOST_PASSES)
        return tree if is_settled else None

    def walk(self, tree: Tree) -> Path | None:
        nodes = [SINK]
        while nodes[-1] in tree.parents and len(nodes) <= len(self.vertices):
            nodes.append(tree.parents[nodes[-1]])
        return tuple(self.vertices[node][0] for node in reversed(nodes[1:-1])) if nodes[-1] == SOURCE else None

    def best(self) -> tuple[Path | None, bool]:
        """A best walk, and whether it is proved a best path. Every path is a walk, so one that is a path will do."""
        if self.cheapest is None or len(self.task.objectives) > 1:
            return None, False
        walk = self.walk(self.cheapest)
        return walk, walk is None or self.board.revisits or len(set(walk)) == len(walk)

    def count(self, of: Counted, found: Tree | None = None) -> int | None:
        """Of the best walks, or of those that a search has `found`.

        None unless they are just the best paths, and there is an end to them.
        """
        if self.cheapest is None or len(self.task.objectives) > 1:
            return None
        before = self._best_arcs((found or self.cheapest).costs)
        cell_of = {node: self.vertices[node][0] for node in before if node not in (SOURCE, SINK)}
        with suppress(CycleError):
            if not self.board.revisits:
                _require_no_cycle(before, cell_of)
            if of != "paths":
                return len({cell_of[node] for node in (before[SINK] if of == "ends" else cell_of)})
            ways = {SOURCE: 1}
            for node in TopologicalSorter(before).static_order():
                ways.setdefault(node, sum(ways[tail] for tail in before[node]))
            return ways[SINK]
        return None

    def _best_arcs(self, costs: dict[int, float]) -> dict[int, list[int]]:
        """For each node of a best walk, the nodes just before it on one."""
        before: list[list[int]] = [[] for _ in self.vertices]
        for tail, spent in costs.items():
            for head, cost in self.arcs[tail]:
                if spent + cost == costs.get(head):
                    before[head].append(tail)
        return {node: before[node] for node in distances([SINK], before)}


def _require_no_cycle(before: dict[int, list[int]], cell_of: dict[int, int]) -> None:
    """Then no walk enters a cell twice."""
    cells = TopologicalSorter[int]()
    for node, cell in cell_of.items():
        cells.add(cell, *(cell_of[tail] for tail in before[node] if tail != SOURCE))
    cells.prepare()


@lru_cache(maxsize=256)
def _shared_moves(tests: Along, weights: tuple[Along, ...], states: tuple[State, ...], *_: object) -> _Moves | None:
    """Where the rules ask only what the cells show, a move that is worked out once holds in every case."""
    formulas = [*tests, *chain(*weights), *(part for state in states for part in (state.first, state.next))]
    return {} if all(map(_is_local, formulas)) else None


def _is_local(node: Node) -> bool:
    """Of a step's two cells, it asks only what they show."""
    if node.op in ("value", "symbol") and node.operands[0] in (HERE, NEXT):
        return True
    return node not in (HERE, NEXT) and all(map(_is_local, node.operands))
