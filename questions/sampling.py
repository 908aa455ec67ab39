"""Paths drawn at random, each as likely as any other: by its place in a table or a diagram that counts them all."""

from collections.abc import Iterator
from random import Random

from gridwalk.models.basics.errors import InputError
from gridwalk.models.board import Path
from gridwalk.models.task import ENDLESS, Task
from gridwalk.questions.counting import for_counters
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.engines import Engine
from gridwalk.solver.shortcuts.counting import diagram


def drawn(task: Task, engine: Engine, wanted: int, seed: int, budget: Budget) -> tuple[Iterator[Path], str]:
    """Of the best paths, with the method's name. Each draw is on its own, so a path may come again."""
    if task.is_endless and not task.objectives:
        raise InputError(ENDLESS)
    if (ties := engine.ties(task, budget)) and ties.are_all_counted:
        return ties.drawn(wanted, Random(str(seed))), "dp"
    if (plain := for_counters(task, engine, budget)) is None:
        return iter(()), engine.name
    if obstacle := diagram.obstacle(plain):
        raise InputError(f"random paths need a table or a diagram that counts them all, but {obstacle}")
    return iter(diagram.drawn(plain, wanted, seed, budget)), "graphillion"
