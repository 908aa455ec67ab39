"""The number objective, in stages: the count of significant digits, then each digit from the left.

A legal path that is best so far, the witness, is always at hand. A stage only asks whether a better digit than
the witness's is possible. Several prefixes may spell the digits fixed so far: while they are few they are taken
one by one, as ties, and after that all together, as layers.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise

from gridwalk.models.basics.graphs import distances
from gridwalk.models.basics.lazy import numpy
from gridwalk.models.board import Board, Path
from gridwalk.models.measures.totals import LENGTH
from gridwalk.models.number.measure import SignificantLength
from gridwalk.models.number.remainder import LastDigits
from gridwalk.models.number.spelling import zeros_from_start
from gridwalk.models.objectives import Objective
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.open_stage import Settle
from gridwalk.solver.control.so_far import BestSoFar, record
from gridwalk.solver.cpsat.circuit import require_small
from gridwalk.solver.shortcuts.digits.by_table import settle_by_table
from gridwalk.solver.shortcuts.digits.deduce import tighten
from gridwalk.solver.shortcuts.digits.first_stage import DEDUCTION, TooMany, settle_count
from gridwalk.solver.shortcuts.digits.next_digit import Layered, Ties, Witness
from gridwalk.solver.shortcuts.digits.partial_path import Contradiction, PartialPath

Group = list[PartialPath]
"""Prefixes that spell the same digits."""


def optimise_number(task: Task, objective: Objective, so_far: BestSoFar, settle: Settle) -> bool:
    """A stage is proved `by` deduction, unless some better case was ruled out by CP-SAT."""
    if not objective.measure.is_spelled:
        return False
    require_small(len(task.board.cells))
    is_large = len(task.board.whole.cells) >= tuning.LARGE_CELLS
    tasks = by_ending(task) if is_large and so_far.path is None else [task]  # an earlier stage's path may end otherwise
    if len(tasks) == 1:
        _optimise(tasks[0], objective, so_far, settle)
    else:
        _best_of(tasks, objective, so_far, settle)
    return True


def _best_of(tasks: list[Task], objective: Objective, so_far: BestSoFar, settle: Settle) -> None:
    """Its stages are those of the best. Until all are solved, none of them is proved."""
    board = so_far.board
    proofs: list[BestSoFar] = []
    try:
        for task in tasks:
            proofs.append(BestSoFar(board, so_far.budget))
            _optimise(task, objective, proofs[-1], settle)
    finally:
        paths = [proof.path for proof in proofs if proof.path]
        so_far.path = max(paths, key=lambda path: objective.score(board, path), default=None)
    best = next(proof for proof in proofs if proof.path is so_far.path)
    for stage in best.stages:
        so_far.note(stage.objective, stage.value, stage.by)
    so_far.proved_digits = best.proved_digits


def _optimise(task: Task, objective: Objective, so_far: BestSoFar, settle: Settle) -> None:
    so_far.open(Objective(SignificantLength(), objective.maximize))
    is_plain = len(task.board.whole.cells) >= tuning.LARGE_CELLS and not zeros_from_start(task.board)
    # Without leading zeros the count is just the length. Sums and shortest paths are for the other shortcuts.
    has_long_division = task.relaxed is not task
    is_a_shortest_path = not objective.maximize and (task.demands.cells or not has_long_division)
    if is_plain and (task.demands.limits_sum or is_a_shortest_path):
        so_far.open(Objective(LENGTH, objective.maximize, str(so_far.stage)))
        settle(task, so_far)
    else:
        settle_count(task, so_far)
    so_far.close()
    if so_far.path:
        witness = Witness(task, objective, so_far, so_far.path)
        proofs: Iterable[str]
        if is_plain and settle_by_table(witness, so_far.budget):
            proofs = ["walk table"] * witness.count
        else:
            proofs = _by_ranking(witness, objective) or _settle_digits(witness)
        for place, by in enumerate(proofs):
            so_far.proved_digits = place + 1
            so_far.note(f"{'max' if objective.maximize else 'min'} digit {place + 1}", abs(witness.spelled[place]), by)


def _by_ranking(witness: Witness, objective: Objective) -> Iterable[str]:
    """What proved each digit, or nothing if this way does not settle them."""
    task, budget = witness.task, witness.so_far.budget
    is_fit = len(task.board.whole.cells) >= tuning.LARGE_CELLS and not (task.demands.limits_sum or witness.is_sparse)
    if task.relaxed is task or not is_fit or not tuning.RANKED_CELLS:
        return ()
    relaxed = Witness(task.relaxed, objective, BestSoFar(task.board, budget), witness.path)
    groups: dict[int, Group] = {}
    relaxed.so_far.path = relaxed.path
    proofs = list(_settle_digits(relaxed, groups))
    with budget.or_stand_aside():
        if path := best_that_is_legal(task, relaxed, groups, budget.share(tuning.RANKING_WORK)):
            witness.offer_legal(path)
            return proofs
    return ()


def _settle_digits(witness: Witness, groups: dict[int, Group] | None = None) -> Iterator[str]:
    """Yields what proved each digit. `groups` is given the tied prefixes of the last places."""
    so_far, budget = witness.so_far, witness.so_far.budget
    ties = Ties(witness, budget)
    layered = None
    unspent = sorted((witness.grades[cell] for cell in witness.task.board.cells), reverse=True)
    for place in range(witness.count):
        so_far.by = DEDUCTION
        # No question is needed if the rest of the witness is the best that the remaining digits could ever spell.
        is_best = witness.spelled[place] == unspent[0] and witness.spelled[place:] == unspent[: witness.count - place]
        if not is_best:
            if layered is None:
                try:
                    ties.settle(place)
                except TooMany:
                    layered = Layered(witness, ties.as_layers(place), budget)
            if layered:
                layered.settle(place, set(unspent))
            elif groups is not None and witness.count - place <= tuning.RANKED_CELLS:
                groups[place + 1] = ties.partials
        unspent.remove(witness.spelled[place])
        yield so_far.by


def by_ending(task: Task) -> list[Task]:
    """Tasks whose paths together are this one's. It is itself, unless they are few and the start is far away."""
    board = task.board
    rule = next((rule for rule in task.rules if isinstance(rule, LastDigits)), None)
    if rule is None or not board.starts.isdisjoint(distances(board.ends, board.links, rule.places(board.base))):
        return [task]
    endings = list(islice((it for end in sorted(board.ends) for it in rule.endings(board, end)), tuning.ENDINGS + 1))
    if not 0 < len(endings) <= tuning.ENDINGS:
        return [task]
    record("endings")
    others = tuple(other for other in task.rules if other is not rule)
    return [replace(task, board=_ending_with(board, ending), rules=others) for ending in endings]


def _ending_with(board: Board, ending: Path) -> Board:
    """After its first cell, the ending's cells keep only its own edges."""
    own = {*pairwise(ending), *pairwise(ending[::-1])}
    closed = set(ending[1:])
    kept = [step in own or closed.isdisjoint(step) for step in board.each_step()]
    return replace(board.keeping(arcs=numpy.array(kept, bool)), ends=frozenset(ending[-1:]))


def best_that_is_legal(task: Task, relaxed: Witness, groups: dict[int, Group], budget: Budget) -> Path | None:
    """`relaxed` holds the relaxed task's best path, and `groups` all that tie with it on so many digits.

    The best numbers without the long division are tried in order, until one meets it. About one in d is a multiple of
    d, and the best few hundred differ only in their last cells. None says that the answer parts from it too early.
    """
    last = max(groups, default=0)
    for settled in range(last, min(groups, default=1) - 1, -1):
        below = math.inf if settled == last else relaxed.spelled[settled]
        for path in _best_first(relaxed.grades, groups[settled], below, budget):
            if task.fault(path) is None:
                record("ranking")
                return path
    return None


def _best_first(grades: list[int], group: Group, below: float, budget: Budget) -> Iterator[Path]:
    """The ways to finish whose next grade is below this."""
    if group and group[0].left == 0:
        yield from (partial.prefix for partial in group)
        return
    options = [(partial, cell) for partial in group for cell in partial.next_cells() if grades[cell] < below]
    for grade in sorted({grades[cell] for _, cell in options}, reverse=True):
        onward = []
        for partial, cell in options:
            if grades[cell] != grade:
                continue
            budget.check(30)
            with suppress(Contradiction):
                after = partial.stepped(cell)
                if len(partial.next_cells()) > 1:
                    tighten(after, {}, budget)
                onward.append(after)
        yield from _best_first(grades, onward, math.inf, budget)
