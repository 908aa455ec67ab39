"""What each field of an output holds."""

from gridwalk.formats.exchange.outputs import Answer, Outputs
from gridwalk.formats.keys.exchange import MEASURED, PATH_FORMS, Case
from gridwalk.formats.keys.fields import Field
from gridwalk.formats.paths import write_path
from gridwalk.models.board import Path
from gridwalk.models.measures.number import in_decimal
from gridwalk.models.measures.translation import NAMED
from gridwalk.models.task import Task


def answer_for(outputs: Outputs, task: Task, case: Case, best: Path | None, count: int | None) -> Answer:
    """`best` is a best path and `count` the number of them, each where the output needs it."""
    board, path, has_path = task.board, best or (), bool(best or count)
    known = {**outputs.inputs.numbers(case), "count": count or 0}
    measures = {name: NAMED[name] for name in MEASURED}
    if task.objectives:
        measures["value"] = task.objectives[0].measure
    known |= {name: measures[name].value(board, path) for name in outputs.names & measures.keys() if best}

    def text(field: Field) -> str:
        if field.name in PATH_FORMS:
            return write_path(board, board.cells_along(path), field.name)  # type: ignore[arg-type]
        if field.name == "value":
            return str(task.objectives[0].shown(board, path))
        number = int(field.value(known))
        return in_decimal(number % field.modulus if field.modulus else number)

    return Answer(has_path, {each: text(each) for each in outputs.claims[has_path]})
