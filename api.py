"""The functions that `import gridwalk` offers."""

import sys
from collections.abc import Iterator, Sequence
from os import PathLike

from gridwalk.formats.answers import NO_PATH
from gridwalk.formats.reading import read_input
from gridwalk.judge.checking import check_puzzle
from gridwalk.models.custom import Custom
from gridwalk.models.errors import InputError
from gridwalk.models.grid import Cell, cell_name
from gridwalk.models.puzzle import Puzzle
from gridwalk.models.result import Result, Verdict
from gridwalk.models.task import Task
from gridwalk.solver import counting, solving
from gridwalk.solver.budget import Budget, require_whole
from gridwalk.solver.engines import EngineName
from gridwalk.solver.explain import explained


def load(file: str | PathLike[str], **keys: object) -> Puzzle:
    """Reads a file that holds one puzzle, or the shipped example of that name.

    `keys` override the file's, and None drops a key. Raises `InputError` for a bad file.
    """
    source = read_input(str(file), changes=keys)
    if source.count != 1:
        raise InputError(f"{file}: load reads one puzzle, but this holds {source.count}")
    return next(source.puzzles())


def solve(
    puzzle: Puzzle,
    *,
    engine: EngineName = "cpsat",
    time_limit: float | None = None,
    workers: int | None = None,
    cross_check: bool = False,
    explain: bool = False,
    custom: Sequence[Custom] = (),
) -> Result:
    """The best path, or any path where there is no objective. Look at `status` before trusting it.

    With `explain`, a puzzle without a path gets a `reason`. Custom objectives follow the puzzle's own.
    """
    budget = Budget(time_limit, workers)
    result = solving.solve(Task.of(puzzle, custom), engine, budget, cross_check)
    return explained(result, puzzle, engine, budget, custom) if explain else result


def paths(
    puzzle: Puzzle,
    *,
    optimal: bool = False,
    limit: int | None = None,
    engine: EngineName = "cpsat",
    time_limit: float | None = None,
    workers: int | None = None,
    cross_check: bool = False,
    custom: Sequence[Custom] = (),
) -> Iterator[Result]:
    """Streams every path, or with `optimal` every best one. Raises `LimitReached` if the time runs out."""
    if limit is not None:
        require_whole("the limit", limit, 0, sys.maxsize)
    budget = Budget(time_limit, workers)
    return counting.results(Task.of(puzzle, custom), engine, budget, optimal, limit, cross_check)


def count(
    puzzle: Puzzle,
    *,
    optimal: bool = False,
    engine: EngineName = "cpsat",
    time_limit: float | None = None,
    workers: int | None = None,
    cross_check: bool = False,
    custom: Sequence[Custom] = (),
) -> int:
    """The exact number of paths, or with `optimal` of best ones. Raises `LimitReached` if the time runs out."""
    budget = Budget(time_limit, workers)
    return counting.count(Task.of(puzzle, custom), engine, budget, optimal, cross_check)[0]


def check(
    puzzle: Puzzle,
    answer: Result | Sequence[Cell] | int | str | None,
    *,
    time_limit: float | None = None,
    workers: int | None = None,
    custom: Sequence[Custom] = (),
) -> Verdict:
    """Is this answer right? It is a path, the first objective's value, None for no path, or text as `solve` prints.

    Raises `LimitReached` if the time runs out before the right answer is proved.
    """
    budget = Budget(time_limit, workers)
    if isinstance(answer, Result):
        answer = answer.path
    if answer is None:
        answer = NO_PATH
    elif isinstance(answer, int):
        answer = counting.in_decimal(answer)
    elif not isinstance(answer, str):
        answer = " ".join(map(cell_name, answer))
    return check_puzzle(Task.of(puzzle, custom), answer, budget).verdict
