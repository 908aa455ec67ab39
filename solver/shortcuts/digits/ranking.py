"""Long division by going down the ranking: the best numbers without that rule are tried in order, until one meets it.

About one in d is a multiple of d, and the best few hundred differ only in their last cells.
"""

import math
from collections.abc import Iterator
from contextlib import suppress

from gridwalk.models.board import Path
from gridwalk.models.task import Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.so_far import record
from gridwalk.solver.shortcuts.digits.deduce import tighten
from gridwalk.solver.shortcuts.digits.next_digit import Witness
from gridwalk.solver.shortcuts.digits.partial_path import Contradiction, PartialPath

Group = list[PartialPath]
"""Prefixes that spell the same digits."""


def best_that_is_legal(task: Task, relaxed: Witness, groups: dict[int, Group], budget: Budget) -> Path | None:
    """`relaxed` holds the relaxed task's best path, and `groups` all that tie with it on so many digits.

    None says that the answer parts from it too early for that.
    """
    last = max(groups, default=0)
    for settled in range(last, min(groups, default=1) - 1, -1):
        below = math.inf if settled == last else relaxed.spelled[settled]
        for path in _best_first(relaxed.grades, groups[settled], below, budget):
            if task.fault(path) is None:
                record("ranking")
                return path
    return None


def _best_first(grades: list[int], group: Group, below: float, budget: Budget) -> Iterator[Path]:
    """The ways to finish whose next grade is below this."""
    if group and group[0].left == 0:
        yield from (partial.prefix for partial in group)
        return
    options = [(partial, cell) for partial in group for cell in partial.next_cells() if grades[cell] < below]
    for grade in sorted({grades[cell] for _, cell in options}, reverse=True):
        onward = []
        for partial, cell in options:
            if grades[cell] != grade:
                continue
            budget.check(30)
            with suppress(Contradiction):
                after = partial.stepped(cell)
                if len(partial.next_cells()) > 1:
                    tighten(after, {}, budget)
                onward.append(after)
        yield from _best_first(grades, onward, math.inf, budget)
