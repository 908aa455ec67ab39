"""The questions that are put to a model: is there a path, and which is the best?"""

import math
from collections.abc import Callable, Iterator

from gridwalk.models.board import Path
from gridwalk.models.encodings.model import Expression
from gridwalk.models.errors import EngineFault
from gridwalk.models.objectives import ANY_PATH
from gridwalk.models.task import Task
from gridwalk.solver.cpsat.circuit import Circuit
from gridwalk.solver.cpsat.run import Attempt, attempts
from gridwalk.solver.record import Record


class Undecided(Exception):
    """The rounds allowed for a question ran out."""


def optimise(model: Circuit, task: Task, record: Record) -> None:
    """Proves the record's open stage."""
    stage = record.stage
    if stage is ANY_PATH:
        path = decide(model)
        record.offer(path and task.verified(path, "cpsat"))
        best = 0 if path else None
    else:
        goal = stage.sign * model.once(stage.measure, lambda: stage.measure.encode(model))
        if record.ceiling < math.inf:
            model.cp.add(goal <= record.ceiling)
        if record.path:
            model.hint(record.path)

        def offer(path: Path, score: int) -> None:
            meant = stage.score(task.board, task.verified(path, "cpsat"))
            if meant != score:
                values = f"{stage.sign * score} in the CP-SAT model, but {stage.sign * meant} in plain Python"
                raise EngineFault(f"an objective is {values}")
            record.offer(path)

        best = improve(model, goal, offer, lambda ceiling: record.cap(ceiling, "cpsat"))
    record.size = size_of(model)
    record.cap(-math.inf if best is None else best, "cpsat")


def size_of(model: Circuit) -> str:
    return f"{len(model.cp.proto.variables):,} variables and {len(model.cp.proto.constraints):,} constraints"


def _passing_over(model: Circuit, rounds: int | None = None) -> Iterator[Attempt]:
    """A path that fails a rule without an encoding is ruled out, and the attempts begin again."""
    while True:
        for attempt in attempts(model, rounds):
            if model.unstated and (path := attempt.path()) and not model.allows(path):
                model.budget.check()
                model.exclude(path)
                break
            yield attempt
        else:
            return


def decide(model: Circuit, rounds: int | None = None) -> Path | None:
    """A path, or None if it is proved that there is none."""
    model.cp.clear_objective()
    for attempt in _passing_over(model, rounds):
        if path := attempt.path():
            return path
        if attempt.is_proof:
            return None
    raise Undecided


def improve(
    model: Circuit, goal: Expression, offer: Callable[[Path, int], None], cap: Callable[[int], None] = lambda _: None
) -> int | None:
    """Maximises the goal. Offers ever better paths, and reports each proved cap. None says that there is no path."""
    best = None
    model.cp.maximize(goal)
    for attempt in _passing_over(model):
        if path := attempt.path():
            value = attempt.solver.value(goal)  # objective_value is a float, and would round
            if best is None or value > best:
                offer(path, best := value)
                # A solver that is slow to stop may still be reading the model, so change it only for a next round.
                if not attempt.is_proof and model.budget.left > 0:
                    model.cp.add(goal >= value)
                    model.hint(path)
            if (ceiling := attempt.ceiling()) is not None:
                cap(ceiling)
        if attempt.is_proof:
            if path is None and best is not None:
                raise EngineFault("CP-SAT found a path, then proved that there is none")
            break
    return best
