"""A tighter model where a few cells must be visited. Without it the LP meets them with small subtours of their own."""

from collections import defaultdict

from gridwalk.models.encodings.model import Flag, PathModel
from gridwalk.models.objectives import Objective
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.control.so_far import record


def add_flows(model: PathModel, task: Task, stage: Objective) -> None:
    """The path is cut in two at each such cell. One unit flows along the first part, and another along the rest."""
    needed = sorted(task.demands.cells)
    if len(needed) > tuning.FLOW_CELLS or not model.used.keys() >= set(needed):
        return
    starts = {needed.pop(): model.true} if task.board.closed and needed else model.first
    for cell in needed:
        record("flows")
        surplus: dict[int, list[tuple[Flag, int]]] = defaultdict(list)
        for (a, b), arc in model.arcs.items():
            before = model.flag("before", a, b)
            model.cp.add(before <= arc)
            surplus[a].append((before, -1))
            surplus[b].append((before, 1))
        for other in model.used:
            flags = [flag for flag, _ in surplus[other]]
            signs = [sign for _, sign in surplus[other]]
            model.cp.add(model.weighted(flags, signs) + starts.get(other, 0) == int(other == cell))
