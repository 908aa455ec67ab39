"""The number objective, in stages: the count of significant digits, then each digit from the left.

A legal path that is best so far, the witness, is always at hand. A stage only asks whether a better digit than
the witness's is possible. Several prefixes may spell the digits fixed so far: while they are few they are taken
one by one, as ties, and after that all together, as layers.
"""

from gridwalk.models.measures.totals import LENGTH
from gridwalk.models.number.measure import SignificantLength
from gridwalk.models.number.spelling import zeros_from_start
from gridwalk.models.objectives import Objective
from gridwalk.models.task import Task
from gridwalk.solver.common import tuning
from gridwalk.solver.common.open_stage import Settle
from gridwalk.solver.common.so_far import BestSoFar
from gridwalk.solver.cpsat.circuit import require_small
from gridwalk.solver.shortcuts.digits.by_table import settle_by_table
from gridwalk.solver.shortcuts.digits.first_stage import DEDUCTION, TooMany, settle_count
from gridwalk.solver.shortcuts.digits.layered import Layered
from gridwalk.solver.shortcuts.digits.ties import Ties
from gridwalk.solver.shortcuts.digits.witness import Witness


def optimise_number(task: Task, objective: Objective, so_far: BestSoFar, settle: Settle) -> bool:
    """A stage is proved `by` deduction, unless some better case was ruled out by CP-SAT."""
    if not objective.measure.is_spelled:
        return False
    require_small(len(task.board.cells))
    so_far.open(Objective(SignificantLength(), objective.maximize))
    is_plain = len(task.board.whole.cells) >= tuning.LARGE_CELLS and not zeros_from_start(task.board)
    # Without leading zeros the count is just the length, and sums and detours are for the other shortcuts.
    has_detours = task.demands.cells and not objective.maximize
    if is_plain and (task.demands.limits_sum or has_detours):
        so_far.open(Objective(LENGTH, objective.maximize, str(so_far.stage)))
        settle(task, so_far)
    else:
        settle_count(task, so_far)
    so_far.close()
    if so_far.path:
        _settle_digits(Witness(task, objective, so_far, so_far.path), "max" if objective.maximize else "min", is_plain)
    return True


def _settle_digits(witness: Witness, direction: str, is_plain: bool) -> None:
    so_far, budget = witness.so_far, witness.so_far.budget
    ties, layered = Ties(witness, budget), None
    is_settled = is_plain and settle_by_table(witness, budget)
    unspent = sorted((witness.grades[cell] for cell in witness.task.board.cells), reverse=True)
    for place in range(witness.count):
        so_far.by = "walk table" if is_settled else DEDUCTION
        # No question is needed if the rest of the witness is the best that the remaining digits could ever spell.
        is_best = witness.spelled[place] == unspent[0] and witness.spelled[place:] == unspent[: witness.count - place]
        if not (is_settled or is_best):
            if layered is None:
                try:
                    ties.settle(place)
                except TooMany:
                    layered = Layered(witness, ties.as_layers(place), budget)
            if layered:
                layered.settle(place, set(unspent))
        unspent.remove(witness.spelled[place])
        so_far.proved_digits = place + 1
        so_far.note(f"{direction} digit {place + 1}", abs(witness.spelled[place]), so_far.by)
