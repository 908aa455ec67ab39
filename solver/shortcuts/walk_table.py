"""Where a rule caps something that every step uses up, such as the length: a table of the best walks, and a search.

For each arc and each amount used, the table holds the least that the rest of a walk can cost. A walk may cross itself,
so that is a bound. A depth-first search then looks for a real path that meets it, cut by the table. If there is none,
the bound moves to the next cost that the search met, and it looks again.
"""

import math
from collections.abc import Iterator

import numpy

from gridwalk.models.measures.weights import Weights
from gridwalk.models.task import Task
from gridwalk.solver.record import Record

_NEVER = 2**29
_MOST_ENTRIES = 30_000_000
_STEPS_A_PAUSE = 5000


def search_with_table(task: Task, record: Record) -> Iterator[None]:
    """Pauses now and then. It ends at once if it cannot take the task."""
    board, costs = task.board, record.stage.costs(task.board)
    for uses, most in sorted(task.demands.caps, key=lambda cap: cap[1]):
        size = (most + 1) * sum(map(len, board.steps)) * (len(board.cells) if board.closed else 4)
        is_used_up = uses.is_by_cell and uses.cell and uses.constant == 0 and all(uses.cell[c] > 0 for c in board.cells)
        if costs and is_used_up and 0 < size <= _MOST_ENTRIES:
            extremes = [
                *costs.least_into,
                *costs.negated.least_into,
                *costs.first,
                *costs.last,
                *costs.cell,
                costs.constant,
            ]
            if 4 * (most + 4) * max(map(abs, extremes)) < _NEVER // 2:
                yield from _Search(task, record, costs, uses, most).run()
                return


class _Search:
    def __init__(self, task: Task, record: Record, costs: Weights, uses: Weights, most: int) -> None:
        board, demands = task.board, task.demands
        self.task, self.record, self.costs, self.uses, self.most = task, record, costs, uses.cell, most
        self.least = max(0, demands.shortest if uses.is_length else demands.least_sum if uses.is_sum else 0)
        self.arcs = list(board.each_step())
        self.number = {arc: index for index, arc in enumerate(self.arcs)}
        self.onward = [
            [(self.number[b, c], c, costs.onto(b, c, board.is_turn(a, b, c))) for c in board.steps[b] if c != a]
            for a, b in self.arcs
        ]
        """For each arc: the next arcs, each with the cell that it enters and its cost."""
        width = max(1, *map(len, self.onward))
        padded = numpy.array([[*row, *[(0, self.arcs[0][1], _NEVER)] * (width - len(row))] for row in self.onward])
        self.next_arc, self.next_cell, self.next_cost = padded.transpose(2, 1, 0)
        self.next_use = numpy.array([min(use, most + 1) for use in self.uses])[self.next_cell]
        self.beyond: float = math.inf
        """The least cost above the limit that the search has met."""

    def run(self) -> Iterator[None]:
        board, tables = self.task.board, {}
        for first in board.cells if board.closed else [-1]:
            tables[first] = self._table(first)
            yield
        limit = -math.inf
        while not self.record.is_proved:
            self.beyond = math.inf
            for first in sorted(board.starts):
                yield from self._from(first, tables[first if board.closed else -1], limit)
            limit = self.beyond
            self.record.cap(max(-limit, self.record.score), "walk table")

    def _ending(self, first: int) -> dict[int, int]:
        """For each arc after which a walk may stop: what that costs. A loop's turn on its first cell is not known."""
        board, costs = self.task.board, self.costs
        if not board.closed:
            return {index: costs.ending(b) for index, (_, b) in enumerate(self.arcs) if b in board.ends}
        turn = min([0, *(costs.turn(first, b) for b in board.steps[first])]) if costs.turn else 0
        last_steps = [(a, b) for b in board.steps_into[first] for a in board.steps_into[b] if a != first]
        counted = costs.cell[first] if costs.cell else 0
        return {
            self.number[a, b]: costs.onto(b, first, board.is_turn(a, b, first)) - counted + turn for a, b in last_steps
        }

    def _table(self, first: int) -> tuple["memoryview", dict[int, int]]:
        """A loop is found from its lowest cell, `first`, so it keeps to higher ones."""
        ending, count = self._ending(first), len(self.arcs)
        stop = numpy.full(count, _NEVER)
        stop[list(ending)] = list(ending.values())
        cost = numpy.where(self.next_cell > first, self.next_cost, _NEVER)
        table = numpy.full((self.most + 2) * count, _NEVER, numpy.int32)
        for used in range(self.most, 0, -1):
            rest = (table[numpy.minimum(used + self.next_use, self.most + 1) * count + self.next_arc] + cost).min(0)
            rest = numpy.minimum(rest, stop) if used >= self.least else rest
            table[used * count : (used + 1) * count] = numpy.where(rest < _NEVER // 2, rest, _NEVER)
        return table.data, ending

    def _from(self, first: int, tables: tuple["memoryview", dict[int, int]], limit: float) -> Iterator[None]:
        """Offers each legal path from this cell that may cost no more than the limit."""
        (table, ending), board, costs = tables, self.task.board, self.costs
        uses, most, count, onward = self.uses, self.most, len(self.arcs), self.onward
        lowest, path, steps = first if board.closed else -1, [first], 0
        is_free = [cell > lowest and cell != first for cell in range(len(uses))]
        self._offer(path)
        opening = [(self.number[first, b], b, costs.onto(first, b, False)) for b in board.steps[first]]
        stack = [(iter(opening), costs.opening(first), uses[first])]
        while stack and self.record.score < self.record.ceiling:
            choices, spent, used = stack[-1]
            for arc, cell, cost in choices:
                if is_free[cell] and (now := used + uses[cell]) <= most and (rest := table[now * count + arc]) < _NEVER:
                    if spent + cost + rest <= limit:
                        break
                    self.beyond = min(self.beyond, spent + cost + rest)
            else:
                stack.pop()
                is_free[path.pop()] = True
                continue
            path.append(cell)
            is_free[cell] = False
            stack.append((iter(onward[arc]), spent + cost, now))
            if arc in ending and now >= self.least and -(spent + cost + ending[arc]) > self.record.score:
                if spent + cost + ending[arc] <= limit:
                    self._offer(path)
                else:
                    self.beyond = min(self.beyond, spent + cost + ending[arc])
            if (steps := steps + 1) % _STEPS_A_PAUSE == 0:
                yield

    def _offer(self, path: list[int]) -> None:
        if self.task.fault(path) is None:
            self.record.offer(tuple(path))
