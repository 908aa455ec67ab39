"""What each field of an output holds."""

from gridwalk.formats.exchange.outputs import Answer, Outputs
from gridwalk.formats.keys.exchange import MEASURED
from gridwalk.formats.keys.templates import Field
from gridwalk.formats.paths import write_path
from gridwalk.models.board import Path
from gridwalk.models.measures.number import in_decimal
from gridwalk.models.measures.translation import NAMED
from gridwalk.models.task import Task


def answer_for(outputs: Outputs, task: Task, best: Path | None, count: int | None) -> Answer:
    """`best` is a best path and `count` the number of them, each where the output needs it."""
    board, path = task.board, best or ()

    def text(field: Field) -> str:
        if field.name == "count":
            return in_decimal((count or 0) % field.modulus if field.modulus else count or 0)
        if field.name == "value":
            return str(task.objectives[0].shown(board, path))
        if field.name in MEASURED:
            return str(NAMED[field.name].value(board, path))
        return write_path(board, board.cells_along(path), field.name)  # type: ignore[arg-type]

    has_path = bool(best or count)
    return Answer(has_path, {each: text(each) for each in outputs.template(has_path).fields if each.name != "case"})
