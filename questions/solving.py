"""The best path, with an honest status."""

from typing import Any, Unpack

from gridwalk.models.basics.errors import LimitReached
from gridwalk.models.result import Result, Status
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.questions.explain import why_no_path
from gridwalk.questions.question import Options, Question
from gridwalk.solver.common.so_far import BestSoFar


def solve(puzzle: Puzzle, *, explain: bool = False, **options: Unpack[Options]) -> Result:
    """The best path, or any path where there is no objective. Look at `status` before trusting it.

    With `explain`, a puzzle without a path gets a `reason`. Custom objectives follow the puzzle's own.
    """
    try:
        return _answer(Question(puzzle, **options), explain)
    except LimitReached as limit:  # before the search or after it, as when a state is only worked out for the result
        return Result(status="unknown", engine=options.get("engine", "cpsat"), reason=str(limit)).of(puzzle)


def _answer(question: Question, explain: bool) -> Result:
    question.require_an_end()
    task, so_far = question.task, BestSoFar(question.task.board, question.budget, is_traced=True)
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
    if explain and is_proved:
        fields["reason"] = why_no_path(question)
    status: Status = "infeasible" if is_proved else "unknown"
    return Result(status=status, engine=question.engine.name, **fields).of(question.puzzle)


def explained(puzzle: Puzzle, result: Result, options: Options) -> Result:
    """With its reason if there is no path, in the time that the solve has left."""
    if result.status != "infeasible":
        return result
    question = Question(puzzle, **options)
    question.budget.deadline -= result.seconds
    return result.model_copy(update={"reason": why_no_path(question)})
