"""What each field of an output holds."""

from collections.abc import Mapping

from gridwalk.judge.exchange.outputs import Answer, Outputs
from gridwalk.models.board import Path
from gridwalk.models.number.measure import in_base
from gridwalk.models.task import Task
from gridwalk.puzzle.exchange.fields import Field
from gridwalk.puzzle.exchange.table import COUNTS, MEASURED, PATH_FORMS, Case
from gridwalk.puzzle.translation import NAMED
from gridwalk.showing.paths import write_path


def answer_for(outputs: Outputs, task: Task, case: Case, best: Path | None, counts: Mapping[str, int]) -> Answer:
    """`best` is a best path and `counts` are of them all, each where the output needs it."""
    board = task.board
    path = best or ()
    has_path = bool(best or any(counts.values()))
    known = {**outputs.inputs.numbers(case), **dict.fromkeys(COUNTS, 0), **counts}
    measures = {name: NAMED[name] for name in MEASURED}
    if task.objectives:
        measures["value"] = task.objectives[0].measure
    known |= {name: measures[name].value(board, path) for name in outputs.names & measures.keys() if best}

    def text(field: Field) -> str:
        if field.name in PATH_FORMS:
            return write_path(board, path, field.name)
        if field.name == "value":
            return str(task.objectives[0].shown(board, path))
        number = int(field.value(known))
        return in_base(number % field.modulus if field.modulus else number)

    worth = measures["value"].value(board, path) if best and task.objectives else None
    return Answer(has_path, {each: text(each) for each in outputs.claims[has_path]}, worth=worth)
