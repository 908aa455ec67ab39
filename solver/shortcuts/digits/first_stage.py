"""The number's first stage, the best count of significant digits; and by the same method, the longest path."""

import math
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import compress

from gridwalk.models.basics.errors import LimitReached
from gridwalk.models.basics.graphs import distances
from gridwalk.models.basics.ranges import Range
from gridwalk.models.board import Path
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.formulas.tree import VALUE, as_truth
from gridwalk.models.measures.totals import LENGTH, sum_of
from gridwalk.models.number import spelling
from gridwalk.models.number.measure import significant
from gridwalk.models.number.spells import Spells
from gridwalk.models.objectives import ANY_PATH, Objective
from gridwalk.models.residues import joint_residues
from gridwalk.models.rules.bound import Bound
from gridwalk.models.rules.visit import each_once
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.open_stage import OpenStage
from gridwalk.solver.control.so_far import BestSoFar, record
from gridwalk.solver.cpsat.circuit import build
from gridwalk.solver.cpsat.optimising import Undecided, optimise
from gridwalk.solver.shortcuts.digits.completion import complete, decide_for
from gridwalk.solver.shortcuts.digits.deduce import longest_from
from gridwalk.solver.shortcuts.digits.opening import Opening
from gridwalk.solver.shortcuts.digits.partial_path import Contradiction, PartialPath
from gridwalk.solver.shortcuts.heuristics import first_paths
from gridwalk.solver.shortest_paths.best import best_walks, never_returns
from gridwalk.solver.shortest_paths.goals import goals_of

DEDUCTION = "deduction"


class TooMany(Exception):
    """Taking the cases one by one would cost more than one model of them all."""


def openings(task: Task, count: int, most: int) -> Iterator[tuple[int, ...]]:
    """Each way to reach a first significant digit that leaves room for `count` of them."""
    board = task.board
    stack: list[tuple[int, ...]] = [(cell,) for cell in sorted(board.starts, reverse=True)]
    to_digit = distances(spelling.first_digits(board), board.steps_into)
    longest = cache(lambda start: longest_from(task, start))
    for _ in range(most):
        if not stack:
            return
        prefix = stack.pop()
        if board.values[prefix[-1]]:
            yield prefix
            continue
        fewest_zeros = len(prefix) + to_digit.get(prefix[-1], len(board.cells)) - 1
        if fewest_zeros + count <= longest(prefix[0]):
            stack += [(*prefix, cell) for cell in board.steps[prefix[-1]] if cell not in prefix]
    if stack:
        raise TooMany


def settle_count(task: Task, so_far: BestSoFar) -> None:
    """Proves the open stage, the count of significant digits."""
    board, stage = task.board, so_far.stage
    budget = so_far.budget
    so_far.offer(first_paths.any_legal(task, stage.maximize, budget))
    if so_far.path is None and spelling.zeros_from_start(board):
        so_far.offer(first_paths.any_legal(task.with_rules(Spells("")), stage.maximize, budget))
    may_be_zero = not board.ends.isdisjoint(spelling.zeros_from_start(board))
    fewest = 0 if may_be_zero else 1
    most = _most_cells(task, budget)
    if not _has_a_digit_to_use(task) or (may_be_zero and not _has_a_walk_with_a_digit(task, budget)):
        most = 0
    counts = range(most, fewest - 1, -1) if stage.maximize else range(fewest, most + 1)
    so_far.by = DEDUCTION
    path = None
    # Counting cells usually finds the best count exactly, and one exact length is a far easier question.
    for narrow in (_count_by_count, _by_relaxation, _only_zeros):
        if counts and not path:
            path, counts = narrow(task, counts, so_far)
            so_far.cap(stage.sign * counts[0] if counts else -math.inf, so_far.by)
    so_far.offer(path and task.verified(path, "cpsat"))
    if not so_far.is_proved:
        optimise(build(task, budget), task, so_far)


def _most_cells(task: Task, budget: Budget) -> int:
    """Where no step leads back, the longest walk says how many cells a path can have."""
    board = task.board
    longest = Objective(LENGTH, maximize=True)
    if len(board.cells) < tuning.LARGE_CELLS or not never_returns(board):
        return task.demands.longest
    walk = best_walks(board, [], goals_of([longest], board) or [], budget).one()
    return min(len(walk or ()), task.demands.longest)


def _only_zeros(task: Task, counts: range, so_far: BestSoFar) -> tuple[Path | None, range]:
    """A path of zeros has no first digit to open with, so the count 0 is a question of its own."""
    if counts[0] != 0:
        return None, counts
    record("only zeros")
    path = decide_for(so_far, build(task.with_rules(Spells("")), so_far.budget))
    return path, counts if path else counts[1:]


def _has_a_digit_to_use(task: Task) -> bool:
    """Do some of the digits above 0, at least one, leave the remainder that the rules ask for?"""
    congruence = joint_residues(task)
    remainders: set[int] = set()
    for weight in compress(congruence.weights, task.board.values):
        remainders |= {(left + weight) % congruence.modulus for left in (0, *remainders)}
        if congruence.remainder in remainders:
            return True
    return False


def _has_a_walk_with_a_digit(task: Task, budget: Budget) -> bool:
    """Among zeros a walk can remember its few digits, so it sees that none of them makes a multiple of, say, 7."""
    board = task.board
    digits = [cell for cell in task.board.cells if task.board.values[cell]]
    if task.beyond_demands and task.has_all_memories and len(digits) <= tuning.FEW_DIGITS:
        some_digit = Bound(sum_of(as_truth(VALUE), "digits"), Range(min=1)).memory(board) or Memory()
        memories = [*task.memories, each_once(digits, board), some_digit]
        most_states = tuning.WALK_STATES_A_CELL * len(board.cells)
        with suppress(LimitReached):
            walks = best_walks(
                board, memories, goals_of([ANY_PATH], board) or [], budget, most_states, one_will_do=True
            )
            return walks.one() is not None
    return True


def _count_by_count(task: Task, counts: range, so_far: BestSoFar) -> tuple[Path | None, range]:
    """A path with the first of the counts that any path has, if it is found, and the counts not yet ruled out."""
    tries = tuning.OPENINGS_A_CELL * len(task.board.cells)
    refusals = 0
    with suppress(TooMany):
        while counts:
            count = counts[0]
            if so_far.path and len(significant(task.board, so_far.path)) == count:
                return so_far.path, counts
            if count == 0:
                break  # a path of zeros has no first digit to open with
            for prefix in openings(task, count, tries):
                tries -= 1
                with suppress(Contradiction):
                    if path := complete_opening(task, prefix, count, so_far):
                        return path, counts
                    refusals += 1
                    if refusals > tuning.MOST_REFUSALS:
                        raise TooMany
            counts = counts[1:]
    return None, counts


def _by_relaxation(task: Task, counts: range, so_far: BestSoFar) -> tuple[Path | None, range]:
    """Like `_count_by_count`, but with all the ways to a first digit at once."""
    with suppress(Undecided):
        while counts and counts[0]:
            opening = Opening(task, counts[0], [spelling.first_digits(task.board)], so_far)
            if path := opening.by_relaxation():
                return path, counts
            counts = counts[1:]
    return None, counts


def complete_opening(task: Task, prefix: tuple[int, ...], count: int, so_far: BestSoFar) -> Path | None:
    """Raises `Contradiction` where the deductions are enough to refute it."""
    so_far.budget.check()
    return complete(PartialPath(task, prefix, count - 1), None, so_far)


def length_by_length(stage: OpenStage) -> None:
    """It suits an open board that the path can nearly cover, under rules that its deductions know."""
    task, so_far = stage.task, stage.so_far
    board = task.board
    weights = so_far.stage.measure.weights(board)
    if not (weights and weights.is_length and so_far.stage.maximize) or board.closed or len(board.starts) != 1:
        return
    is_maze = 2 * sum(len(links) == 2 for links in board.links) > len(board.cells)
    is_limited = task.beyond_demands or task.demands.limits_sum or task.demands.longest < len(board.cells)
    if is_maze or is_limited or len(board.cells) > tuning.LONGEST_CELLS:
        return
    trial = BestSoFar(board, so_far.budget.share(tuning.LONGEST_WORK))
    trial.by = DEDUCTION
    with suppress(LimitReached):
        for length in range(len(board.cells), 0, -1):
            so_far.cap(length + weights.constant, trial.by)
            if so_far.is_proved:
                return
            with suppress(Contradiction):
                if path := complete_opening(task, tuple(board.starts), length, trial):
                    so_far.size = trial.size
                    so_far.offer(task.verified(path, "cpsat"))
                    return
        so_far.cap(-math.inf, trial.by)
