"""The number objective, in stages: the count of significant digits, then each digit from the left.

A legal path that is best so far, the witness, is always at hand. A stage only asks whether a better digit than
the witness's is possible. Several prefixes may spell the digits fixed so far: while they are few they are taken
one by one, as ties, and after that all together, as layers.
"""

from gridwalk.models.objectives import BestNumber
from gridwalk.models.task import Task
from gridwalk.solver.budget import Best, Budget
from gridwalk.solver.cpsat.first_stage import TooMany, settle_count
from gridwalk.solver.cpsat.layered import Layered
from gridwalk.solver.cpsat.ties import Ties
from gridwalk.solver.cpsat.witness import Witness


def optimise_number(task: Task, objective: BestNumber, best: Best, budget: Budget) -> None:
    settle_count(task, objective, best, budget)
    if best.path is None:
        return
    witness = Witness(task, objective, best, best.path)
    ties, layered = Ties(witness, budget), None
    unspent = sorted((witness.grades[cell] for cell in task.board.cells), reverse=True)
    for place in range(witness.count):
        if witness.spelled[place:] == unspent[: witness.count - place]:
            break  # the rest of the witness is the best that the remaining digits could ever spell
        if layered is None:
            try:
                ties.settle(place)
            except TooMany:
                layered = Layered(witness, ties.as_layers(place), budget)
        if layered:
            layered.settle(place, set(unspent))
        unspent.remove(witness.spelled[place])
        best.proved_digits = place + 1
    best.proved_digits = witness.count
