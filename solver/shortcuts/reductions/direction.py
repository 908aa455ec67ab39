"""Half the search, where a path is as good backwards as forwards: it may as well start on the lower of its ends."""

from gridwalk.models.encodings.model import PathModel
from gridwalk.models.objectives import Objective
from gridwalk.models.task import Task
from gridwalk.solver.control.so_far import record


def fix_direction(model: PathModel, task: Task, stage: Objective) -> None:
    board = task.board
    weights = stage.measure.weights(task.board)
    if board.closed or board.starts != board.ends or not board.is_reversible or task.beyond_demands:
        return
    if weights is None or any(weights.first) or any(weights.last) or weights.step:
        return
    if weights.turn:
        for a in board.cells:
            if weights.turn and len({weights.turn[a, b] for b in board.steps[a]}) > 1:
                return
    first, last = (model.weighted(list(ends.values()), list(ends)) for ends in (model.first, model.last))
    model.cp.add(first <= last)
    record("direction")
