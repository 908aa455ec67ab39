"""The level of a whole puzzle: that of its hardest step."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from gridwalk.models.basics.grid import Cell
from gridwalk.models.hint import Level
from gridwalk.models.task import Task
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.tasks import task_of
from gridwalk.questions.hints.rules import words_for_rules
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.cpsat.stages import load_cpsat

if TYPE_CHECKING:
    from gridwalk.questions.hints.player import Player


def player_of(task: Task, budget: Budget) -> "Player":
    """One that is to give no reasons."""
    load_cpsat(budget)
    from gridwalk.questions.hints.player import Player

    return Player(task, [""] * len(task.rules), budget)


def level_of(puzzle: Puzzle, solution: Sequence[Cell], budget: Budget) -> Level:
    words_for_rules(puzzle)  # it refuses what has no hints
    task = task_of(puzzle)
    path = list(map(task.board.index, solution))
    return player_of(task.tied_with(path), budget).level(path)
