"""The depth-first search that a table of walks cuts. Its caller says which steps the table lets through."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget

Tally = TypeVar("Tally")
"""What the caller keeps count of along a path, such as its cost so far."""
Choices = Iterator[tuple[int, Tally]]


def search(
    path: list[int],
    is_free: list[bool],
    firsts: Choices[Tally],
    onward: Callable[[Tally], Choices[Tally]],
    budget: Budget,
) -> Iterator[None]:
    """Pauses after each slice. `path` and `is_free` always show where it stands, and choices are free cells."""
    stack = [firsts]
    steps = 0
    while stack:
        for cell, tally in stack[-1]:
            path.append(cell)
            is_free[cell] = False
            stack.append(onward(tally))
            break
        else:
            stack.pop()
            if stack:
                is_free[path.pop()] = True
        if (steps := steps + 1) == 2 * tuning.STEPS_A_SLICE:  # each step is also taken back
            budget.check(steps)
            steps = 0
            yield
