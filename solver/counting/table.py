"""The dynamic program `dp`: the best walks from each state, and how many there are. It needs no state to recur."""

from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter

from gridwalk.models.board import Board, Path
from gridwalk.models.errors import InputError, LimitReached
from gridwalk.models.limits import MAX_WALK_STATES
from gridwalk.models.measures.weights import Weights
from gridwalk.models.task import ENDLESS, Task
from gridwalk.solver.budget import Budget
from gridwalk.solver.cheapest import cheapest_walk
from gridwalk.solver.reach import within_reach
from gridwalk.solver.record import Record
from gridwalk.solver.stages import objectives_of
from gridwalk.solver.walks import NOWHERE, State, Walks, known_trackers, trackers_of

_BEFORE_THE_START: State = (NOWHERE, NOWHERE, ())
_BITS_IN_A_STATE = 2000


def never_returns(board: Board) -> bool:
    """No chain of steps leads back to a cell."""

    def find() -> bool:
        if any(a in board.steps[b] for a, b in board.each_step()):
            return False
        try:
            TopologicalSorter(dict(enumerate(board.steps))).prepare()
        except CycleError:
            return False
        return True

    return board.remembered("never returns", find)


def obstacle(task: Task) -> str | None:
    if task.board.closed or not (task.board.revisits or never_returns(task.board)):
        return "a path would have to remember its cells"
    if None in trackers_of(task) or task.costs is None:
        return "a rule or an objective does not add up along the walk"
    return None


def count(task: Task, budget: Budget) -> int:
    if task.is_endless and task.objectives:  # the best walks may be few, though there is no end to the others
        if (best := _cheapest(task, budget)) is None:
            return 0
        task = task.tied_with(best).with_objectives()
    return _of(task, budget).count


def paths(task: Task, budget: Budget) -> Iterator[Path]:
    return _of(task.with_objectives(), budget).paths()


def solve(task: Task, record: Record, budget: Budget) -> None:
    """All the objectives are settled at once, so their stages are only reported."""
    record.path = _cheapest(task, budget) if task.is_endless else next(_of(task, budget).paths(), None)
    for objective in objectives_of(task)[: None if record.path else 1]:
        record.open(objective)
        record.cap(record.score, "dp")
        record.close()


def _cheapest(task: Task, budget: Budget) -> Path | None:
    walks = Walks(task.board, known_trackers(task), task.costs or Weights(task.board))
    return cheapest_walk(walks, budget, MAX_WALK_STATES)


def _of(task: Task, budget: Budget) -> "WalkCounts":
    task = within_reach(task) if task.is_endless else task
    trackers = known_trackers(task)
    return WalkCounts(Walks(task.board, trackers, task.costs or Weights(task.board)), budget)


class WalkCounts:
    def __init__(self, walks: Walks, budget: Budget, most_states: int = MAX_WALK_STATES) -> None:
        self.walks, self.budget = walks, budget
        self.table: dict[State, tuple[int, int]] = {}
        """For each state, the least that the rest of a walk can cost, and in how many ways."""
        self._fill(most_states)

    @property
    def count(self) -> int:
        return self.table[_BEFORE_THE_START][1]

    def paths(self) -> Iterator[Path]:
        """The cheapest walks."""
        path: list[int] = []
        stack = [self._best_onward(_BEFORE_THE_START)]
        while stack:
            self.budget.check()
            del path[len(stack) - 1 :]
            if (state := next(stack[-1], None)) is None:
                stack.pop()
                continue
            path.append(state[0])
            if self.walks.may_end(state) and self.table[state][0] == self.walks.costs.ending(state[0]):
                yield tuple(path)
            stack.append(self._best_onward(state))

    def _fill(self, most_states: int) -> None:
        stack, table, size = [_BEFORE_THE_START], self.table, 0
        waiting: dict[State, list[tuple[State, int]]] = {}
        while stack:
            self.budget.check()
            if size + len(stack) > most_states:
                raise LimitReached(f"the table of sums and lengths is past its limit of {most_states:,} entries")
            state = stack[-1]
            if state in table:
                stack.pop()
            elif state not in waiting:
                waiting[state] = self._onward(state)
                if any(after in waiting for after, _ in waiting[state]):
                    raise InputError(ENDLESS)
                stack += [after for after, _ in waiting[state] if after not in table]
            else:
                options = [
                    (cost + table[after][0], table[after][1]) for after, cost in waiting.pop(state) if table[after][1]
                ]
                if self.walks.may_end(state):
                    options.append((self.walks.costs.ending(state[0]), 1))
                least = min(options)[0] if options else 0
                ways = sum(ways for cost, ways in options if cost == least)
                table[state] = least, ways
                size += 1 + ways.bit_length() // _BITS_IN_A_STATE

    def _onward(self, state: State) -> list[tuple[State, int]]:
        return list(self.walks.first_states()) if state is _BEFORE_THE_START else self.walks.onward(state)

    def _best_onward(self, state: State) -> Iterator[State]:
        table, least = self.table, self.table[state][0]
        return (after for after, cost in self._onward(state) if table[after][1] and cost + table[after][0] == least)
