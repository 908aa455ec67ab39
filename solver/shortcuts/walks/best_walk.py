"""The best walk, which may cross itself and ignores the rules that have no memory. No legal path can beat it."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace

from gridwalk.models.basics.errors import PuzzleError
from gridwalk.models.basics.lazy import numpy
from gridwalk.models.basics.limits import MAX_MEASURE, MAX_SHIFT, MAX_WALK_STATES
from gridwalk.models.board import Board, Path
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.measures.totals import Total
from gridwalk.models.objectives import ANY_PATH, Objective
from gridwalk.models.rules.u_turns import NoUTurns
from gridwalk.models.rules.visit import each_once
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.open_stage import OpenStage
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.shortest_paths.best import Walks, best_walks, never_returns
from gridwalk.solver.shortest_paths.goals import Goal, goals_of


def bound(stage: OpenStage) -> None:
    task, so_far = stage.task, stage.so_far
    for walk, by in _ever_stricter(task, [so_far.stage], so_far.budget, tuning.CROSSING_ROUNDS):
        so_far.cap(so_far.stage.score(task.board, walk) if walk else -math.inf, by)
        if walk and task.fault(walk) is None:
            so_far.offer(walk)
        if so_far.is_proved:
            return
    if so_far.stage is not ANY_PATH:  # a measure that does not add up, such as `sum % 7`, often meets its own span
        low, high = so_far.stage.measure.span(task.board)
        if max(-low, high) < MAX_MEASURE:
            so_far.cap(high if so_far.stage.maximize else -low, "deduction")


def solve(task: Task, so_far: BestSoFar) -> bool:
    """The best walk by several objectives in turn may happen to be a legal path."""
    objectives = task.stage_objectives
    if len(objectives) > 1:
        for walk, by in _ever_stricter(task, objectives, so_far.budget, rounds=0):
            if walk is None or task.fault(walk) is None:
                so_far.settle(walk, objectives, by)
                return True
    return False


def ties(task: Task, budget: Budget) -> Walks | None:
    """Exactly the best paths. If one of the best walks is a path, they are those that do not cross themselves."""
    goals = _goals(task, task.objectives) if task.objectives and task.has_all_memories else None
    if goals:
        with _standing_aside(budget):
            walks = best_walks(task.board, task.memories, goals, budget, _most_states(task))
            if walks.network.has_an_end:
                walk = walks.one()
                if walk is None or task.fault(walk) is None:
                    return replace(walks, may_cross=False)
    return None


def where_walks_go(task: Task, budget: Budget) -> Task:
    """Where a rule names a state: only the steps that some legal walk takes. CP-SAT is slow to find them."""
    board = task.board
    if task.may_grow:
        with _standing_aside(budget):
            walks = best_walks(board, task.memories, [], budget, tuning.CROSSING_STATES_A_CELL * len(board.cells))
            tails, heads = walks.steps()
            size = len(board.values)
            is_taken = numpy.isin(board.arcs.tails * size + board.arcs.heads, tails * size + heads)
            return task.on(board.keeping(walks.reached(), is_taken))
    return task


def _ever_stricter(
    task: Task, objectives: Sequence[Objective], budget: Budget, rounds: int
) -> Iterator[tuple[Path | None, str]]:
    """First without the rules, then with their memories, then also remembering the cells that a walk entered twice."""
    if not (goals := _goals(task, objectives)):
        return
    board = task.board
    repeated: set[int] = set()
    is_one_way = any(goal.lower_bound is None for goal in goals) or never_returns(board)
    by = "dp" if is_one_way else "cheapest walk"
    if goals[0].is_peak:
        by = "bottleneck"

    def best(memories: list[Memory], most_states: int) -> tuple[Path | None, int]:
        """A best walk, and how many states it took."""
        walks = best_walks(board, memories, goals, budget, most_states, one_will_do=True)
        return walks.one(), len(walks.cells)

    with _standing_aside(budget):
        if not (task.may_grow and task.memories):  # a state's rule is seldom met by luck
            walk, states = best([], _most_states(task))
            yield walk, by
        if 2 * task.demands.shortest > len(board.cells) and not is_one_way:
            return  # a walk would meet that by going round and round
        if task.memories:
            walk, states = best(task.memories, _most_states(task))
            yield walk, by
        for _ in range(rounds):
            twice = {cell for cell, times in Counter(walk or ()).items() if times > 1}
            repeated |= twice
            if not twice or len(repeated) > MAX_SHIFT:
                return
            uncrossed = [each_once(repeated, board)]
            if board.is_flat:
                uncrossed.append(NoUTurns().memory(board))
            walk, _ = best([*task.memories, *uncrossed], _most_when_crossing(board, states))
            yield walk, by


def _goals(task: Task, objectives: Sequence[Objective]) -> list[Goal] | None:
    """None unless the best walk says something: a walk must gain nothing by going round, or be unable to."""
    board = task.board
    if board.closed or board.pairs:
        return None
    goals = goals_of(objectives, board) or []
    is_no_gain = all(
        goal.is_peak or (goal.lower_bound is not None and isinstance(each.measure, Total))
        for goal, each in zip(goals, objectives, strict=False)
    )
    return goals if is_no_gain or not goals or never_returns(board) else None


def _most_states(task: Task) -> int:
    return MAX_WALK_STATES if task.may_grow else min(MAX_WALK_STATES, tuning.WALK_STATES_A_CELL * len(task.board.cells))


def _most_when_crossing(board: Board, states: int) -> int:
    """Remembering the crossings multiplies the states that the rules need already."""
    wanted = tuning.CROSSING_STATES_A_CELL * max(states, len(board.cells))
    return min(wanted, tuning.WALK_STATES_A_CELL * len(board.cells), MAX_WALK_STATES)


@contextmanager
def _standing_aside(budget: Budget) -> Iterator[None]:
    """There may be too many states, or a formula may fail where only a walk gets to."""
    with budget.or_stand_aside(), suppress(PuzzleError):
        yield
