"""The best walk, which may cross itself and ignores the rules that have no memory. No legal path can beat it."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import numpy

from gridwalk.models.basics.errors import LimitReached, PuzzleError
from gridwalk.models.basics.limits import MAX_SHIFT, MAX_WALK_STATES
from gridwalk.models.board import Board, Path
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.measures.totals import Total
from gridwalk.models.objectives import Objective
from gridwalk.models.rules.u_turns import NoUTurns
from gridwalk.models.rules.visit import each_once
from gridwalk.models.task import Task
from gridwalk.solver.common import tuning
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.common.so_far import BestSoFar
from gridwalk.solver.shortcuts.walks import dp as engine
from gridwalk.solver.unfolding.best import Walks, best_walks
from gridwalk.solver.unfolding.goals import Goal, goals_of


def bound_the_stage(task: Task, so_far: BestSoFar, budget: Budget) -> None:
    for walk, by in _ever_stricter(task, [so_far.stage], budget):
        so_far.cap(so_far.stage.score(task.board, walk) if walk else -math.inf, by)
        so_far.offer(walk if walk and task.fault(walk) is None else None)
        if so_far.is_proved:
            return


def settles_all(task: Task, objectives: list[Objective], so_far: BestSoFar, budget: Budget) -> bool:
    """The best walk by all the objectives in turn may happen to be a legal path."""
    for walk, by in _ever_stricter(task, objectives, budget, rounds=0):
        if walk is None or task.fault(walk) is None:
            so_far.settle(walk, objectives, by)
            return True
    return False


def ties(task: Task, budget: Budget) -> Walks | None:
    """Exactly the best paths. If one of the best walks is a path, they are those that do not cross themselves."""
    if engine.applies(task):
        return engine.walks_of(task, budget)
    task = task.narrowed
    is_large = len(task.board.whole.cells) >= tuning.LARGE_CELLS
    if is_large and task.objectives and task.is_all_remembered and (goals := _goals(task, task.objectives)):
        with _standing_aside(budget):
            walks = best_walks(task.board, task.memories, goals, budget, _most_states(task))
            if walks.network.has_an_end and ((walk := walks.one()) is None or task.fault(walk) is None):
                return replace(walks, may_cross=False)
    return None


def where_walks_go(task: Task, budget: Budget) -> Task:
    """Where a rule names a state: only the steps that some legal walk takes. CP-SAT is slow to find them."""
    board = task.board
    if task.may_grow and len(board.whole.cells) >= tuning.LARGE_CELLS and "walk" not in tuning.OFF:
        with _standing_aside(budget):
            walks = best_walks(board, task.memories, [], budget, tuning.CROSSING_STATES_A_CELL * len(board.cells))
            (tails, heads), size = walks.steps(), len(board.values)
            is_taken = numpy.isin(board.arcs.tails * size + board.arcs.heads, tails * size + heads)
            return task.on(board.keeping(walks.reached(), is_taken))
    return task


def _ever_stricter(
    task: Task, objectives: Sequence[Objective], budget: Budget, rounds: int | None = None
) -> Iterator[tuple[Path | None, str]]:
    """First without the rules, then with their memories, then also remembering the cells that a walk entered twice."""
    if not (goals := _goals(task, objectives)):
        return
    board, repeated = task.board, set[int]()
    is_one_way = any(goal.hope is None for goal in goals) or engine.never_returns(board)
    by = "bottleneck" if goals[0].is_peak else "dp" if is_one_way else "cheapest walk"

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
        for _ in range(tuning.CROSSING_ROUNDS if rounds is None else rounds):
            twice = {cell for cell, times in Counter(walk or ()).items() if times > 1}
            if not twice or len(repeated := repeated | twice) > MAX_SHIFT:
                return
            uncrossed = [each_once(repeated, board), *[NoUTurns().memory(board)] * board.is_flat]
            walk, _ = best([*task.memories, *uncrossed], _most_when_crossing(board, states))
            yield walk, by


def _goals(task: Task, objectives: Sequence[Objective]) -> list[Goal] | None:
    """None unless the best walk says something: a walk must gain nothing by going round, or be unable to."""
    board = task.board
    if board.closed or board.pairs or "walk" in tuning.OFF:
        return None
    goals = goals_of(objectives, board) or []
    is_no_gain = all(
        goal.is_peak or (goal.hope is not None and isinstance(each.measure, Total))
        for goal, each in zip(goals, objectives, strict=False)
    )
    return goals if is_no_gain or not goals or engine.never_returns(board) else None


def _most_states(task: Task) -> int:
    return MAX_WALK_STATES if task.may_grow else min(MAX_WALK_STATES, tuning.WALK_STATES_A_CELL * len(task.board.cells))


def _most_when_crossing(board: Board, states: int) -> int:
    """Remembering the crossings multiplies the states that the rules need already."""
    wanted = tuning.CROSSING_STATES_A_CELL * max(states, len(board.cells))
    return min(wanted, tuning.WALK_STATES_A_CELL * len(board.cells), MAX_WALK_STATES)


@contextmanager
def _standing_aside(budget: Budget) -> Iterator[None]:
    """There may be too many states, or a formula may fail where only a walk gets to."""
    try:
        yield
    except (LimitReached, PuzzleError):
        budget.check()
