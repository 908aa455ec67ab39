"""The plain model: a boolean for each cell and each arc, tied together by one circuit.

`add_circuit` wants the chosen arcs to form one circuit through every node. Two devices turn that into a path:
an unused cell takes an arc to itself, and an extra node, the depot, leads from the last cell back to the first.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise

from ortools.sat.python.cp_model import CpModel, IntVar, LinearExpr
from ortools.sat.python.cp_model_helper import NotBooleanVariable

from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.colours import count_colours
from gridwalk.models.encodings.model import Expression, Flag, Flags, PathModel, negated, require_64_bits
from gridwalk.models.task import Task
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.shortcuts.models.graph import Graph, Link, require_small, whole


def build(task: Task, budget: Budget, graph: Graph | None = None) -> "Circuit":
    """The circuit, and then each rule in its own words."""
    model = Circuit(task.board, graph or whole(task.board), budget)
    count_colours(model)
    for rule in task.rules:
        rule.encode(model)
    return model


class Circuit(PathModel):
    def __init__(self, board: Board, graph: Graph, budget: Budget, named: bool = False) -> None:
        super().__init__(CpModel(), board, budget.check, named)
        self.budget = budget
        require_small(len(graph.nodes))
        self.used = {cell: self.true if cell in graph.needed else self.flag("used", cell) for cell in graph.nodes}
        self.first = {} if board.closed else self._one_of("first", graph.starts)
        self.last = {} if board.closed else self._one_of("last", graph.ends)
        self.arcs, self.links = {}, []
        self._ways: list[tuple[Path, Flag]] = []
        nodes, depot = list(self.used), len(board.values)

        self._circuit = [(depot, cell, flag) for cell, flag in self.first.items()]
        self._circuit += [(cell, depot, flag) for cell, flag in self.last.items()]
        self._circuit += [(cell, cell, negated(used)) for cell, used in self.used.items() if used is not self.true]
        self._edges_at: dict[int, list[Flag]] = defaultdict(list)
        for link in self.paced(graph.links):
            self._add_link(link)
        if self._circuit:
            self.cp.add_circuit(self._circuit)

        # A used cell has two edges, counting those to the depot. The circuit implies it, but CP-SAT sees it sooner.
        for cell in self.paced(nodes):
            ends = [flags[cell] for flags in (self.first, self.last) if cell in flags]
            self.cp.add(LinearExpr.sum(self._edges_at[cell] + ends) == 2 * self.used[cell])
        if board.closed:
            self.cp.add(self.length >= 3)  # add_circuit would accept an arc to itself on every cell

    def _one_of(self, name: str, cells: Collection[int]) -> Flags:
        flags = self.flags(name, sorted(cells))
        self.cp.add_exactly_one(flags.values())
        return flags

    def _add_link(self, link: Link) -> None:
        """An undirected edge, and an arc for each legal direction along it."""
        a, *inner, b = link.cells
        edge, directions = self.true if link.certain else self.flag("edge", a, b), []
        for cells, is_legal in ((link.cells, link.forward), (link.cells[::-1], link.backward)):
            if is_legal:
                directions.append(arc := self.flag("arc", cells[0], cells[-1]))
                self._ways.append((cells, arc))
                self.arcs |= dict.fromkeys(pairwise(cells), arc)
                # One cell of a chain stays in the circuit, which keeps two chains between the same cells apart.
                self._circuit += [(tail, head, arc) for tail, head in pairwise([cells[0], *inner[:1], cells[-1]])]
        self.cp.add_exactly_one([*directions, ~edge])
        self.links.append((link.cells, edge))
        self._edges_at[a].append(edge)
        self._edges_at[b].append(edge)
        if inner:
            self.used |= dict.fromkeys(inner, edge)
            self._circuit += [] if link.certain else [(inner[0], inner[0], negated(edge))]

    def weighted(self, flags: Sequence[Flag], weights: Sequence[int]) -> LinearExpr:
        require_64_bits(sum(map(abs, weights)))
        return LinearExpr.weighted_sum(flags, weights)

    def is_flag(self, expression: Expression) -> bool:
        return isinstance(expression, NotBooleanVariable) or (isinstance(expression, IntVar) and expression.is_boolean)

    def hint(self, path: Path) -> None:
        """Suggests a path from which to start the search."""
        self.cp.clear_hints()
        steps = set(self.board.steps_along(path))
        for cells, arc in self._ways:
            self.cp.add_hint(arc, (cells[0], cells[1]) in steps)

    def path(self, solution: Sequence[int]) -> Path:
        """The path in a solution. A loop starts from its lowest cell."""
        onward = {cells[0]: cells[1:] for cells, arc in self._ways if solution[arc.index]}
        path = [min(onward) if self.board.closed else next(c for c, flag in self.first.items() if solution[flag.index])]
        while path[-1] in onward:
            path += onward.pop(path[-1])
        if self.board.closed:
            lowest = path.index(min(path))
            path = path[lowest:-1] + path[:lowest]
        return tuple(path)
