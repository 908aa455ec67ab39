"""`BestRest`: for each arc and amount used, the least that the rest of a walk can cost; and a search that it cuts."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from gridwalk.models.basics.lazy import numpy
from gridwalk.models.board import Board, Path
from gridwalk.models.measures.weights import Weights
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget

NEVER = 2**29

RestTable = Any
"""A flat array, with an entry at `used * len(arcs) + arc`."""

Kept = TypeVar("Kept")
"""What the caller keeps count of along a path, such as its cost so far."""
Choices = Iterator[tuple[int, Kept]]


class BestRest:
    """Each cell uses up some of an amount, and a walk uses from `least` to `most`. No step goes straight back."""

    def __init__(self, board: Board, costs: Weights, uses: Weights, least: int, most: int) -> None:
        self.board = board
        self.costs = costs
        self.uses = uses.cell
        self.least = least
        self.most = most
        self.arcs = list(board.each_step())
        self.number = {arc: index for index, arc in enumerate(self.arcs)}
        self.onward = [
            [(self.number[b, c], c, costs.onto(b, c, board.is_turn(a, b, c))) for c in board.steps[b] if c != a]
            for a, b in self.arcs
        ]
        """For each arc: the next arcs, each with the cell that it enters and its cost."""
        width = max(1, *map(len, self.onward))
        padded = numpy.array([[*row, *[(0, self.arcs[0][1], NEVER)] * (width - len(row))] for row in self.onward])
        self.next_arc, self.next_cell, self.next_cost = padded.transpose(2, 1, 0)
        self.next_use = numpy.array([min(use, most + 1) for use in self.uses])[self.next_cell]
        self.work = most * (15 + self.next_arc.size // 100)
        """Of filling a table."""

    def opening(self, first: int) -> list[tuple[int, int, int]]:
        """As `onward`, from a first cell."""
        return [(self.number[first, b], b, self.costs.onto(first, b, False)) for b in self.board.steps[first]]

    def endings(self, first: int = -1) -> dict[int, int]:
        """For each arc after which a walk may stop: what that costs. A loop's turn on its first cell is not known."""
        board, costs = self.board, self.costs
        if not board.closed:
            return {index: costs.last[b] for index, (_, b) in enumerate(self.arcs) if b in board.ends}
        turn = min([0, *(costs.turn[first, b] for b in board.steps[first])]) if costs.turn else 0
        last_steps = [(a, b) for b in board.steps_into[first] for a in board.steps_into[b] if a != first]
        counted = costs.cell[first]
        return {
            self.number[a, b]: costs.onto(b, first, board.is_turn(a, b, first)) - counted + turn for a, b in last_steps
        }

    def table(self, endings: dict[int, int], first: int = -1, scale: int = 1, multipliers: Any = None) -> RestTable:
        """A loop is found from its lowest cell, `first`, so it keeps to higher ones. Each entry pays a multiplier."""
        count = len(self.arcs)
        most = self.most
        stop = numpy.full(count, NEVER)
        stop[list(endings)] = [scale * cost for cost in endings.values()]
        cost = scale * self.next_cost + (0 if multipliers is None else multipliers[self.next_cell])
        cost = numpy.where((self.next_cell > first) & (self.next_cost < NEVER), cost, NEVER)
        table = numpy.full((most + 2 + int(self.next_use.max())) * count, NEVER, numpy.int32)
        ahead = self.next_use * count + self.next_arc
        for used in range(most, 0, -1):
            rest = (table[used * count :].take(ahead) + cost).min(0)
            if used >= self.least:  # the walk may end here
                rest = numpy.minimum(rest, stop)
            table[used * count : (used + 1) * count] = numpy.where(rest < NEVER // 2, rest, NEVER)
        return table

    def best_walk(self, table: RestTable, scale: int, multipliers: list[int]) -> tuple[int, Path] | None:
        """The cheapest open walk of two cells or more in such a table, with its cost."""
        entries = table.data
        count = len(self.arcs)
        uses = self.uses

        def with_rest(used: int, arc: int, cell: int, cost: int) -> int:
            rest = entries[(used + uses[cell]) * count + arc] if used + uses[cell] <= self.most else NEVER
            return NEVER if rest == NEVER else scale * cost + multipliers[cell] + int(rest)

        starts = [
            (scale * self.costs.opening(first) + multipliers[first] + rest, first, step)
            for first in self.board.starts
            for step in self.opening(first)
            if (rest := with_rest(uses[first], *step)) < NEVER
        ]
        if not starts:
            return None
        total, first, last_step = min(starts)
        walk = [first]
        used = uses[first]
        steps = [last_step]
        while steps:
            arc, cell, _ = steps[0]
            walk.append(cell)
            used += uses[cell]
            steps = [step for step in self.onward[arc] if with_rest(used, *step) == entries[used * count + arc]]
        return total, walk


def search(
    path: list[int],
    is_free: list[bool],
    firsts: Choices[Kept],
    onward: Callable[[Kept], Choices[Kept]],
    budget: Budget,
) -> Iterator[None]:
    """Pauses after each slice. `path` and `is_free` always show where it stands, and choices are free cells."""
    stack = [firsts]
    steps = 0
    while stack:
        for cell, tally in stack[-1]:
            path.append(cell)
            is_free[cell] = False
            stack.append(onward(tally))
            break
        else:
            stack.pop()
            if stack:
                is_free[path.pop()] = True
        if (steps := steps + 1) == 2 * tuning.STEPS_A_SLICE:  # each step is also taken back
            budget.check(steps)
            steps = 0
            yield
