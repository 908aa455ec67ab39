"""The questions that are put to a model: is there a path, and which is the best?

A question with an objective works on its own copy of the model, so none of its bounds is there for the next.
"""

import math
from collections.abc import Callable, Iterator, Sequence

from gridwalk.models.basics.errors import EngineFault
from gridwalk.models.board import Path
from gridwalk.models.encodings.model import Expression
from gridwalk.models.objectives import ANY_PATH
from gridwalk.models.task import Task
from gridwalk.solver.control.so_far import BestSoFar
from gridwalk.solver.cpsat.circuit import Circuit
from gridwalk.solver.cpsat.run import Attempt, Help, Watcher, allow, attempts, new_solver, race


class Undecided(Exception):
    """The rounds allowed for a question ran out."""


def optimise(model: Circuit, task: Task, so_far: BestSoFar, helper: Help | None = None) -> None:
    """Proves the open stage. A helper may improve the best so far meanwhile, or even prove it."""
    stage = so_far.stage
    so_far.size = size_of(model)
    if stage is ANY_PATH:
        path = decide(model)
        so_far.offer(path and task.verified(path, "cpsat"))
        so_far.cap(0 if path else -math.inf, "cpsat")
        return
    goal = stage.sign * model.once(stage.measure, lambda: stage.measure.encode(model))
    model = model.maximising(goal)
    so_far.size = size_of(model)

    known = so_far.score

    def watch(running: Sequence[Attempt]) -> bool:
        for attempt in running:
            if (upper_bound := attempt.upper_bound()) is not None:
                so_far.cap(upper_bound, "cpsat")
        return so_far.score > known

    def catch_up() -> None:
        """What is known by now goes into the model."""
        nonlocal known
        known = so_far.score
        if so_far.upper_bound < math.inf:
            model.cp.add(goal <= so_far.upper_bound)
        if so_far.path:
            model.cp.add(goal >= so_far.score)
            model.hint(so_far.path)

    for attempt in _legal_attempts(model, before_each=catch_up, helper=helper, watcher=watch):
        if path := attempt.path():
            score = attempt.solver.value(goal)
            meant = stage.score(task.board, task.verified(path, "cpsat"))
            if meant != score:
                values = f"{stage.sign * score} in the CP-SAT model, but {stage.sign * meant} in plain Python"
                raise EngineFault(f"an objective is {values}")
            so_far.offer(path)
        if attempt.is_proof:
            so_far.cap(score if path else -math.inf, "cpsat")
        elif (upper_bound := attempt.upper_bound()) is not None:
            so_far.cap(upper_bound, "cpsat")
        if so_far.is_proved:
            return


def solve_briefly(model: Circuit, goal: Expression, work: float, seed: int) -> tuple[Path | None, bool]:
    """The best path that one short solve finds, and whether it finished. It proves nothing."""
    model = model.maximising(goal)
    solver = new_solver(model.budget, lp=True)
    solver.parameters.random_seed = seed
    allow(solver, work, model.budget)
    (attempt,) = race(model, [solver])
    return attempt.path(), attempt.is_decided


def size_of(model: Circuit) -> str:
    return f"{len(model.cp.proto.variables):,} variables and {len(model.cp.proto.constraints):,} constraints"


def _legal_attempts(
    model: Circuit,
    rounds: int | None = None,
    before_each: Callable[[], None] = lambda: None,
    helper: Help | None = None,
    watcher: Watcher | None = None,
) -> Iterator[Attempt]:
    """A path that fails a rule without an encoding is ruled out, and the attempts begin again."""
    while True:
        for attempt in attempts(model, rounds, before_each, helper, watcher):
            if model.unstated and (path := attempt.path()) and not model.allows(path):
                model.budget.check()
                model.exclude(path)
                break
            yield attempt
        else:
            return


def decide(model: Circuit, rounds: int | None = None) -> Path | None:
    """A path, or None if it is proved that there is none."""
    for attempt in _legal_attempts(model, rounds):
        if path := attempt.path():
            return path
        if attempt.is_proof:
            return None
    raise Undecided


def improve(model: Circuit, goal: Expression, offer: Callable[[Path], None]) -> int | None:
    """Maximises the goal, and offers ever better paths. None says that there is no path."""
    best = None
    model = model.maximising(goal)
    for attempt in _legal_attempts(model):
        if path := attempt.path():
            value = attempt.solver.value(goal)  # objective_value is a float, and would round
            if best is None or value > best:
                offer(path)
                best = value
                # A solver that is slow to stop may still be reading the model, so change it only for a next round.
                if not attempt.is_proof and model.budget.left > 0:
                    model.cp.add(goal >= value)
                    model.hint(path)
        if attempt.is_proof:
            if path is None and best is not None:
                raise EngineFault("CP-SAT found a path, then proved that there is none")
            break
    return best
