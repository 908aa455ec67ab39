"""The slips that a program may make on any problem: a rule dropped, a state forgotten, a constant off by one."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from gridwalk.judge.referees.grids import GridReferee
from gridwalk.judge.referees.seen import marking_cells, spots_of
from gridwalk.models.basics.errors import InputError, LimitReached
from gridwalk.models.board import Path
from gridwalk.models.task import Task
from gridwalk.puzzle.puzzle import Puzzle, changed
from gridwalk.puzzle.tasks import task_of
from gridwalk.puzzle.text.exchange import ENDS, Case
from gridwalk.puzzle.traits import keys_in_force
from gridwalk.solver.common import tuning

Slip = Callable[[Case], bool]
"""Says whether it changes the answer to a case."""


def slips_of(referee: GridReferee) -> list[Slip]:
    task = task_of(referee.template)
    slips = [partial(_misreading, referee, change) for change in _changes(referee.template, task)]
    if "count" not in referee.outputs.names and (spots := spots_of(task)):
        places = range(len(spots.states)) if len(spots.states) > 1 else ()
        slips += [partial(_forgetting, referee, place) for place in (None, None, *places)]  # the first is the commonest
    return [partial(_safely, slip) for slip in slips]


def _changes(own: Puzzle, task: Task) -> Iterator[Callable[[Puzzle], Puzzle]]:
    for key, traits in keys_in_force(own).items():
        if traits.role in ("constraint", "board") and key not in (*ENDS, "require"):
            yield partial(_without, key)
    for text in own.require:
        yield partial(changed, require=[other for other in own.require if other != text])
    for name in [name for name, value in own.let if isinstance(value, int)]:
        yield from (partial(_off_by, name, by) for by in (-1, 1))
    if task.may_grow:  # only then does it matter whether a walk may cross itself
        yield partial(changed, revisits=not own.revisits)


def _without(key: str, puzzle: Puzzle) -> Puzzle:
    return changed(puzzle, **{key: None})


def _off_by(name: str, by: int, puzzle: Puzzle) -> Puzzle:
    constants = dict(puzzle.let)
    return changed(puzzle, let=constants | {name: int(constants[name]) + by})


def _misreading(referee: GridReferee, change: Callable[[Puzzle], Puzzle], case: Case) -> bool:
    task, right = task_of(change(referee.puzzle(case))), referee.solved(case)
    found = referee.solution(task, referee.budget().share(tuning.QUICK_CASE))
    counts = [each.counted and each.counted.total for each in (found, right)]
    return counts[0] != counts[1] or _worth(task, found.path) != _worth(task_of(referee.puzzle(case)), right.path)


def _forgetting(referee: GridReferee, place: int | None, case: Case) -> bool:
    """It forgets the state at this place, or all of them."""
    task = task_of(referee.puzzle(case))
    if (spots := spots_of(task)) is None:
        return False
    kept = [state for index, state in enumerate(spots.states) if place not in (None, index)]
    found = marking_cells(spots, referee.budget().share(tuning.QUICK_CASE), kept=kept)
    return _worth(task, found) != _worth(task, referee.solved(case).path)


def _worth(task: Task, path: Path | None) -> list[int] | None:
    return task.scores(path)[:1] if path else None


def _safely(slip: Slip, case: Case) -> bool:
    with suppress(InputError, LimitReached):  # without a rule, a walk may have no end
        return slip(case)
    return False
