"""A dynamic program over walks that need not remember where they have been.

That holds where cells may be revisited, and where no chain of steps can return to a cell. A walk's future then
depends only on its cell, sum and length.
"""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from math import lcm

from gridwalk.models.board import Neighbours, Path
from gridwalk.models.errors import LimitReached
from gridwalk.models.limits import MAX_WALK_STATES
from gridwalk.models.objectives import BestLength, BestSum
from gridwalk.models.rules import UNBOUNDED, Increasing
from gridwalk.models.task import Task
from gridwalk.solver.budget import Budget

State = tuple[int, int, int]
Score = tuple[int, ...]
_START: State = (-1, 0, 0)
_BITS_IN_A_STATE = 2000


def can_tally(task: Task) -> bool:
    if task.board.revisits:
        return True
    if task.board.closed or task.demands.cells or any(rule != Increasing() for rule in task.beyond_demands):
        return False
    try:
        TopologicalSorter(dict(enumerate(_steps(task)))).prepare()
    except CycleError:
        return False
    return all(isinstance(objective, BestSum | BestLength) for objective in task.objectives)


def _steps(task: Task) -> Neighbours:
    board = task.board
    if Increasing() not in task.rules:
        return board.steps
    return [[b for b in steps if board.values[b] > board.values[a]] for a, steps in enumerate(board.steps)]


class Tally:
    """The best walks of a task: all of them, if it has no objective."""

    def __init__(self, task: Task, budget: Budget) -> None:
        self.task, self.budget, self.demands = task, budget, task.demands
        self.values = task.board.values
        self.steps = [*_steps(task), sorted(task.board.starts)]  # the start state's cell, -1, steps to the starts
        self.modulus = lcm(*(congruence.modulus for congruence in self.demands.congruences))
        self.rising = min(self.values) >= 0
        self.counts_length = self.demands.longest < (UNBOUNDED if task.board.revisits else len(task.board.cells))
        self.gains = [
            tuple((value if isinstance(o, BestSum) else 1) * (1 if o.maximize else -1) for o in task.objectives)
            for value in self.values
        ]
        self.stop: Score = (0,) * len(task.objectives)
        self.table: dict[State, tuple[Score, int]] = {}
        """For each state, the best score that the rest of a walk can add, and in how many ways."""
        self._fill()

    @property
    def count(self) -> int:
        return self.table[_START][1]

    def paths(self) -> Iterator[Path]:
        path: list[int] = []
        stack = [self._best_onward(_START)]
        while stack:
            self.budget.check()
            del path[len(stack) - 1 :]
            if (state := next(stack[-1], None)) is None:
                stack.pop()
                continue
            path.append(state[0])
            if self._may_end(state) and self.table[state][0] == self.stop:
                yield tuple(path)
            stack.append(self._best_onward(state))

    def _fill(self) -> None:
        stack, table, size = [_START], self.table, 0
        while stack:
            self.budget.check()
            if size + len(stack) > MAX_WALK_STATES:
                raise LimitReached(f"the table of sums and lengths is past its limit of {MAX_WALK_STATES:,} entries")
            state = stack[-1]
            if state in table:
                stack.pop()
                continue
            onward = self._onward(state)
            if unknown := [after for after in onward if after not in table]:
                stack += unknown
                continue
            options = [(self._score_via(after), table[after][1]) for after in onward if table[after][1]]
            if self._may_end(state):
                options.append((self.stop, 1))
            top = max(options)[0] if options else self.stop
            ways = sum(ways for score, ways in options if score == top)
            table[state] = top, ways
            size += 1 + ways.bit_length() // _BITS_IN_A_STATE

    def _onward(self, state: State) -> list[State]:
        """A sum or a length is kept only as exactly as the rules need it, so that more walks share a state."""
        (cell, total, length), demands = state, self.demands
        if length >= demands.longest:
            return []
        length = length + 1 if self.counts_length else min(length + 1, demands.shortest)
        if not demands.limits_sum:
            return [(b, (total + self.values[b]) % self.modulus, length) for b in self.steps[cell]]
        most = demands.most_sum if self.rising else UNBOUNDED
        return [(b, total + self.values[b], length) for b in self.steps[cell] if total + self.values[b] <= most]

    def _may_end(self, state: State) -> bool:
        (cell, total, length), demands = state, self.demands
        return (
            cell in self.task.board.ends
            and length >= demands.shortest
            and demands.least_sum <= total <= demands.most_sum
            and all(total % congruence.modulus == congruence.remainder for congruence in demands.congruences)
        )

    def _score_via(self, state: State) -> Score:
        return self.stop and tuple(map(sum, zip(self.gains[state[0]], self.table[state][0], strict=True)))

    def _best_onward(self, state: State) -> Iterator[State]:
        top = self.table[state][0]
        return (after for after in self._onward(state) if self.table[after][1] and self._score_via(after) == top)
