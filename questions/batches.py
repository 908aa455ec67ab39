"""Solving many puzzles on all cores."""

import logging
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial
from itertools import chain, groupby, islice

from gridwalk.models.result import Result
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.questions.question import Options
from gridwalk.questions.solving import solve
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.pool import in_order
from gridwalk.solver.control.so_far import trace
from gridwalk.solver.cpsat.circuit import load_cpsat

_SMALL_SIDE = 5
_BATCH = 16

Solved = tuple[Puzzle, Result]


def solve_all(
    puzzles: Iterable[Puzzle], count: int, options: Options, are_quick: bool = False, with_stages: bool = True
) -> Generator[Solved, None, None]:
    """Several puzzles get a process for each core, and a single one gets all the cores as threads."""
    budget = Budget(workers=options.get("workers"))
    is_watched = trace.isEnabledFor(logging.INFO) or options.get("parameters")  # their lines must not be interleaved
    has_hooks = bool(options.get("custom"))  # a function of the user's may not survive being sent to a worker
    processes = 1 if is_watched or has_hooks else max(1, min(budget.workers, count))
    if processes > 1 and options.get("engine") != "search":
        load_cpsat(budget)  # once, before the workers are forked
    work: Callable[[list[Puzzle]], list[Solved]] = partial(
        _solve_batch, {**options, "workers": budget.workers // processes}, with_stages
    )
    batches = _batches(puzzles, min(_BATCH, count // (4 * processes)) if are_quick and processes > 1 else 1)
    with closing(in_order(work, batches, processes)) as results:
        yield from chain.from_iterable(results)


def _batches(puzzles: Iterable[Puzzle], size: int) -> Iterator[list[Puzzle]]:
    """A small matrix takes less time to solve than to send to a worker. A large one goes alone, to hold up no other."""
    for is_small, run in groupby(puzzles, lambda puzzle: len(puzzle.grid or ()) <= _SMALL_SIDE):
        while batch := list(islice(run, max(1, size) if is_small else 1)):
            yield batch


def _solve_batch(options: Options, with_stages: bool, puzzles: list[Puzzle]) -> list[Solved]:
    results = (solve(puzzle, **options) for puzzle in puzzles)
    # A stage for each digit is slow to send back, and only JSON shows them.
    kept = (result if with_stages else result.model_copy(update={"stages": []}) for result in results)
    return list(zip(puzzles, kept, strict=True))
