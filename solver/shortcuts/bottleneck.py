"""Making the largest weight along the path as small as it can be: the lowest level at which some walk gets through."""

import math
from bisect import bisect_left

from gridwalk.models.task import Task
from gridwalk.solver.budget import Budget
from gridwalk.solver.record import Record
from gridwalk.solver.shortcuts import best_walk


def lowest_level(task: Task, record: Record, budget: Budget) -> None:
    board, peak = task.board, record.stage.measure.peak(task.board)
    if peak is None or peak[0] == record.stage.sign or peak[1].turn or board.closed:
        return
    if len(board.cells) < best_walk.LARGE_CELLS:
        return
    weights = peak[1]
    by_step = {step: weights.step(*step) for step in board.each_step()} if weights.step else {}
    levels = sorted(set(by_step.values()) if weights.step else {weights.cell[cell] for cell in board.cells})

    def may_get_through(level: int) -> bool:
        """False is a proof, and holds for every lower level too."""
        if weights.step:
            lower = board.keeping(step=lambda a, b: by_step[a, b] <= level)
        else:
            lower = board.keeping(lambda cell: weights.cell[cell] <= level)
        best_walk.cheapest(Task(lower, task.rules), found := Record(lower, budget), budget)
        record.offer(found.path)
        return found.ceiling > -math.inf

    lowest = bisect_left(levels, True, key=may_get_through)
    record.cap(-levels[lowest] if lowest < len(levels) else -math.inf, "bottleneck")
