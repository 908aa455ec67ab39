"""The best path, with an honest status."""

from typing import Any, Unpack

from gridwalk.models.basics.errors import InputError, LimitReached
from gridwalk.models.result import Result, Status
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.questions.explain import why_no_better, why_no_path
from gridwalk.questions.question import Options, Question, naming_the_options
from gridwalk.solver.control.so_far import BestSoFar

NEEDS_AN_OBJECTIVE = "says why no path is better, so it needs an objective"


@naming_the_options
def solve(puzzle: Puzzle, *, explain: bool = False, why: bool = False, **options: Unpack[Options]) -> Result:
    """The best path, or any path where there is no objective. Look at `status` before trusting it.

    With `explain`, a puzzle without a path gets a `reason`. With `why`, so does an optimum: what keeps a better value
    out of reach. Custom objectives follow the puzzle's own.
    """
    try:
        question = Question(puzzle, **options)
        if why and not question.task.objectives:
            raise InputError(f"why {NEEDS_AN_OBJECTIVE}")
        result = _answer(question)
    except LimitReached as limit:  # before the search or after it, as when a state is only worked out for the result
        return Result(status="unknown", engine=options.get("engine", "cpsat"), reason=str(limit)).of(puzzle)
    return _with_its_reason(question, result, why) if explain or why else result


def _answer(question: Question) -> Result:
    question.require_an_end()
    task = question.task
    so_far = BestSoFar(question.task.board, question.budget, is_traced=True)
    fields: dict[str, Any] = {}
    try:
        question.engine.solve(task, so_far)
        question.confirm_best(task, so_far.path)
    except LimitReached as limit:
        fields = {"reason": str(limit), "bound": so_far.bound}
        if so_far.path and task.objectives and task.objectives[0].measure.is_spelled:
            fields["proved_digits"] = so_far.proved_digits
    is_proved = "reason" not in fields
    fields |= {"seconds": round(question.budget.spent, 4), "stages": so_far.stages}
    if so_far.path:
        return question.result(so_far.path, "optimal" if is_proved else "feasible", **fields)
    status: Status = "infeasible" if is_proved else "unknown"
    return Result(status=status, engine=question.engine.name, **fields).of(question.puzzle)


def explained(puzzle: Puzzle, result: Result, options: Options, why: bool = False) -> Result:
    """With its reason if there is no path, or with `why` for an optimum too, in the time that the solve has left."""
    if not result.proved or (result.cells and not why):
        return result
    question = Question(puzzle, **options)
    question.budget.deadline -= result.seconds
    return _with_its_reason(question, result, why)


def _with_its_reason(question: Question, result: Result, why: bool) -> Result:
    if result.status == "infeasible":
        return result.model_copy(update={"reason": why_no_path(question)})
    if result.status == "optimal" and why:
        return result.model_copy(update={"reason": why_no_better(question, question.task.board.path_of(result.cells))})
    return result
