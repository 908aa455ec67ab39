"""The plain model: a boolean for each cell and each arc, tied together by one circuit.

`add_circuit` wants the chosen arcs to form one circuit through every node. Two devices turn that into a path:
an unused cell takes an arc to itself, and an extra node, the depot, leads from the last cell back to the first.
"""

import math
import sys
from collections.abc import Collection, Iterable, Sequence
from copy import copy
from typing import Self

from gridwalk.models.basics.errors import LimitReached
from gridwalk.models.basics.lazy import cp_model
from gridwalk.models.basics.limits import MAX_MODEL_CELLS
from gridwalk.models.board import Board, Path
from gridwalk.models.encodings.colours import count_colours
from gridwalk.models.encodings.model import Expression, Flag, Flags, PathModel, negated
from gridwalk.models.rules.rule import Rule
from gridwalk.models.task import Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.memory import address_limit, require_memory

_ADDRESSES_FOR_OR_TOOLS = 160 * 2**20

Arc = tuple[int, int, Flag]
"""As `add_circuit` takes it: its tail, its head, and the boolean that chooses it."""


def build(task: Task, budget: Budget) -> "Circuit":
    return Circuit(task.board, budget).with_rules(task.rules)


class Circuit(PathModel):
    def __init__(self, board: Board, budget: Budget, named: bool = False) -> None:
        load_cpsat(budget)
        super().__init__(board, budget.check, named)
        self.budget = budget
        self.add_cells(board.cells, board.starts, board.ends)
        self.add_steps()
        self.add_circuit()
        self.add_degrees()

    def add_cells(self, cells: Collection[int], starts: Collection[int], ends: Collection[int]) -> None:
        require_small(len(cells))
        self.nodes = cells
        self.used = {cell: self.new_cell(cell) for cell in cells}
        if not self.board.closed:
            self.first = self.one_of("first", starts)
            self.last = self.one_of("last", ends)

    def new_cell(self, cell: int) -> Flag:
        return self.flag("used", cell)

    def one_of(self, name: str, cells: Collection[int]) -> Flags:
        flags = self.flags(name, sorted(cells))
        self.cp.add_exactly_one(flags.values())
        return flags

    def add_steps(self) -> None:
        """An edge is taken exactly if one of its arcs is."""
        for a, b in self.board.each_edge():
            edge = self.edges[a, b] = self.edges[b, a] = self.flag("edge", a, b)
            legal = [(tail, head) for tail, head in ((a, b), (b, a)) if head in self.board.steps[tail]]
            arcs = {step: self.flag("arc", *step) for step in legal}
            self.cp.add_exactly_one([*arcs.values(), ~edge])
            self.arcs |= arcs

    def add_circuit(self) -> None:
        depot = len(self.board.values)
        arcs = [(depot, cell, flag) for cell, flag in self.first.items()]
        arcs += [(cell, depot, flag) for cell, flag in self.last.items()]
        arcs += [(cell, cell, negated(self.used[cell])) for cell in self.nodes if self.used[cell] is not self.true]
        arcs += self.arcs_between_nodes()
        if arcs:
            self.cp.add_circuit(arcs)

    def arcs_between_nodes(self) -> list[Arc]:
        return [(a, b, arc) for (a, b), arc in self.arcs.items()]

    def add_degrees(self) -> None:
        """A used cell has two edges, counting those to the depot. The circuit implies it, but CP-SAT sees it sooner."""
        for cell in self.nodes:
            edges = [self.edges[cell, other] for other in self.board.links[cell] if (cell, other) in self.edges]
            ends = [flags[cell] for flags in (self.first, self.last) if cell in flags]
            self.cp.add(self.count(edges + ends) == 2 * self.used[cell])
        if self.board.closed:
            self.cp.add(self.length >= 3)  # add_circuit would accept an arc to itself on every cell

    def with_rules(self, rules: Iterable[Rule]) -> Self:
        """The chessboard's count, which is redundant too; and then each rule in its own words."""
        count_colours(self)
        for rule in rules:
            rule.encode(self)
        return self

    def maximising(self, goal: Expression) -> Self:
        """A copy with this objective. Its bounds hold only for this question, so they must not reach the original."""
        question = copy(self)
        question.cp = self.cp.clone()
        question.cp.maximize(goal)
        return question

    def hint(self, path: Path) -> None:
        """Suggests a path from which to start the search."""
        self.cp.clear_hints()
        steps = set(self.board.steps_along(path))
        hints = {arc.index: (arc, step in steps) for step, arc in self.arcs.items()}
        for arc, is_taken in hints.values():
            self.cp.add_hint(arc, is_taken)

    def path(self, solution: Sequence[int]) -> Path:
        """The path in a solution. A loop starts from its lowest cell."""
        successor = {a: b for (a, b), arc in self.arcs.items() if solution[arc.index]}
        if self.board.closed:
            return tuple(followed(successor, min(successor))[:-1])
        start = next(cell for cell, flag in self.first.items() if solution[flag.index])
        return tuple(followed(successor, start))


def followed(successor: dict[int, int], start: int) -> list[int]:
    path = [start]
    while path[-1] in successor:
        path.append(successor.pop(path[-1]))
    return path


def require_small(cells: int) -> None:
    if cells > MAX_MODEL_CELLS:
        limit = f"CP-SAT's limit of {MAX_MODEL_CELLS:,}"
        raise LimitReached(f"no shortcut settles this, and {cells:,} cells are past {limit}")


def load_cpsat(budget: Budget) -> None:
    """Loading OR-Tools is not charged to the puzzle."""
    if "ortools" not in sys.modules and address_limit() < math.inf:
        require_memory(more=_ADDRESSES_FOR_OR_TOOLS)  # or its import would fail in the middle
    with budget.paused():
        _ = cp_model.CpModel
