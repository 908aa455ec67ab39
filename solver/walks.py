"""Walks that remember only what the rules' trackers do, and not every cell that they have been on.

Such a walk's future depends only on its state. Where cells may be revisited, or no steps lead back to a cell, these
are exactly the puzzle's paths. Elsewhere they include every path, so the best of them is a bound.
"""

from collections.abc import Iterator, Sequence

from gridwalk.models.board import Board
from gridwalk.models.measures.totals import Length, Sum
from gridwalk.models.measures.weights import Weights
from gridwalk.models.rules.rule import UNBOUNDED
from gridwalk.models.rules.trackers import Tracker, each_once, total_leaving, total_within
from gridwalk.models.task import Task

State = tuple[int, int, tuple[int, ...]]
"""A cell, the cell before it if that matters, and each tracker's memory."""

NOWHERE = -1
_MOST_NEEDED_CELLS = 8


def trackers_of(task: Task) -> list[Tracker | None]:
    """The task's rules as trackers, with None for each that cannot be put that way."""
    board, demands = task.board, task.demands
    values, trackers = Sum().find_weights(board), [rule.tracker(board) for rule in task.beyond_demands]
    longest = demands.longest if demands.longest < (UNBOUNDED if board.revisits else len(board.cells)) else None
    if longest is not None or demands.shortest > max(1, len(demands.cells)):
        trackers.append(total_within(Length().find_weights(board), demands.shortest, longest))
    if demands.limits_sum:
        trackers.append(
            total_within(values, demands.least_sum, demands.most_sum if demands.most_sum < UNBOUNDED else None)
        )
    trackers += [total_leaving(values, each.modulus, each.remainder) for each in demands.congruences]
    if demands.cells:
        trackers.append(each_once(demands.cells, needed=True) if len(demands.cells) <= _MOST_NEEDED_CELLS else None)
    return trackers


def known_trackers(task: Task) -> list[Tracker]:
    return [tracker for tracker in trackers_of(task) if tracker]


class Walks:
    def __init__(self, board: Board, trackers: Sequence[Tracker], costs: Weights, never_back: bool = False) -> None:
        self.board, self.trackers, self.costs, self.never_back = board, trackers, costs, never_back
        self.keeps_before = never_back or costs.turn is not None or any(each.sees_turns for each in trackers)

    def first_states(self) -> Iterator[tuple[State, int]]:
        """Each state on a start, with its cost."""
        for cell in sorted(self.board.starts):
            memories = tuple([tracker.begin(cell) for tracker in self.trackers])
            if None not in memories:
                yield (cell, NOWHERE, memories), self.costs.opening(cell)  # type: ignore[misc]

    def onward(self, state: State) -> list[tuple[State, int]]:
        """Each state one step on, with what the step costs."""
        (a, before, memories), found = state, []
        for b in self.board.steps[a]:
            if b != before or not self.never_back:
                turned = before != NOWHERE and self.board.is_turn(before, a, b)
                after = tuple(
                    [t.advance(memory, a, b, turned) for t, memory in zip(self.trackers, memories, strict=True)]
                )
                if None not in after:
                    found.append(((b, a if self.keeps_before else NOWHERE, after), self.costs.onto(a, b, turned)))
        return found  # type: ignore[return-value]

    def may_end(self, state: State) -> bool:
        cell, _, memories = state
        return cell in self.board.ends and all(t.accepts(m, cell) for t, m in zip(self.trackers, memories, strict=True))
