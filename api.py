"""What `import gridwalk` offers. The functions that only ask are in `questions`; these also read or draw."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from os import PathLike
from typing import Any, Literal, Unpack, overload

from gridwalk.judge.referees.checking import check_output
from gridwalk.models.basics.errors import EngineFault, InputError, LimitReached, quoted
from gridwalk.models.basics.grid import Cell, cell_name
from gridwalk.models.basics.limits import MAX_CASES, MAX_SOLVES
from gridwalk.models.custom import Custom, CustomObjective, CustomRule
from gridwalk.models.hint import Hint
from gridwalk.models.number.measure import in_base
from gridwalk.models.result import Report, Result, Stage, Uniqueness, Verdict
from gridwalk.models.variables import Variables
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.formulas import objectives_in
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.questions.counting import count
from gridwalk.questions.export import build_model
from gridwalk.questions.fronts import pareto
from gridwalk.questions.hints.walkthrough import advise
from gridwalk.questions.listing import paths
from gridwalk.questions.minizinc import as_minizinc
from gridwalk.questions.question import Options, Question, naming_the_options
from gridwalk.questions.random_grids import RandomGrids
from gridwalk.questions.setting.making import make, rated
from gridwalk.questions.solving import solve
from gridwalk.questions.study import Study, Summaries
from gridwalk.questions.uniqueness import unique
from gridwalk.reading.flags import read_size, read_values
from gridwalk.reading.paths.attempts import attempt_as_text, read_attempt
from gridwalk.reading.sources import read_input
from gridwalk.showing.answers import NO_PATH
from gridwalk.showing.hints import as_hint
from gridwalk.showing.svg.page import page, require_a_page
from gridwalk.showing.svg.picture import Panel, picture
from gridwalk.solver.control.budget import Budget, require_seed, require_whole

__all__ = [
    "CustomObjective",
    "CustomRule",
    "EngineFault",
    "Hint",
    "InputError",
    "LimitReached",
    "Puzzle",
    "Report",
    "Result",
    "Stage",
    "Uniqueness",
    "Variables",
    "Verdict",
    "as_minizinc",
    "build_model",
    "check",
    "check_solver",
    "compare",
    "count",
    "draw",
    "hint",
    "load",
    "load_all",
    "make",
    "pareto",
    "paths",
    "sheet",
    "solve",
    "unique",
]

WrittenAttempt = str | Sequence[Sequence[Any]] | None


def load(file: str | PathLike[str], **keys: object) -> Puzzle:
    """Reads a file that holds one puzzle, or the shipped example of that name.

    `keys` override the file's, and None drops a key. Raises `InputError` for a bad file.
    """
    source = read_input(str(file), changes=keys)
    if source.count != 1:
        raise InputError(f"{file}: load reads one puzzle, but this holds {source.count}; load_all reads them all")
    return next(source.puzzles())


def load_all(file: str | PathLike[str], **keys: object) -> list[Puzzle]:
    """Each puzzle of a file, such as a contest's matrices. `keys` are as for `load`."""
    return list(read_input(str(file), changes=keys).puzzles())


@naming_the_options
def compare(
    puzzles: Puzzle | Iterable[Puzzle],
    objectives: str | Sequence[str | Sequence[str]] = (),
    vary: Mapping[str, Iterable[object]] | None = None,
    *,
    random: int | None = None,
    size: int | str | tuple[int, int] | None = None,
    values: Sequence[int] | str | None = None,
    seed: int = 0,
    summary: bool = False,
    **options: Unpack[Options],
) -> list[dict[str, Any]]:
    """Solves each puzzle under each objective, for each value in `vary`. `pandas.DataFrame` takes the rows.

    `random` puts so many random grids in place of the puzzle's. With `summary`, a row is of one objective.
    """
    given = [puzzles] if isinstance(puzzles, Puzzle) else list(puzzles)
    if isinstance(puzzles, str) or not all(isinstance(puzzle, Puzzle) for puzzle in given):
        raise InputError(f"compare takes a Puzzle or several, as load_all gives them, not {quoted(puzzles)}")
    each: Collection[Puzzle] | RandomGrids = given
    if random is not None and given:
        require_whole("the number of random grids", random, 1, MAX_SOLVES)
        require_seed(seed)
        sides = read_size("x".join(map(str, size)) if isinstance(size, tuple | list) else str(size)) if size else None
        each = RandomGrids.of(given[0], random, sides, read_values(values) if isinstance(values, str) else values, seed)
    elif size or values:
        raise InputError("size and values go with random")
    varied = {str(name).lower(): _steps_of(name, steps) for name, steps in (vary or {}).items()}
    study = Study(each.__iter__, len(each), [objectives] if isinstance(objectives, str) else objectives, varied)
    if not summary:
        return [row.record() for row in study.rows(options)]
    summaries = Summaries()
    for row in study.rows(options):
        summaries.add(row)
    return [found.record() for found in summaries.by_objective()]


def _steps_of(name: str, steps: Iterable[object]) -> Sequence[object]:
    if isinstance(steps, str) or not isinstance(steps, Iterable):
        raise InputError(f"vary gives each name a list or a range of values, unlike {quoted(name)}: {quoted(steps)}")
    if hasattr(steps, "tolist"):  # NumPy's integers are not Python's
        return list(steps.tolist())
    return steps if isinstance(steps, range) else list(steps)


@overload
def hint(
    puzzle: Puzzle, attempt: WrittenAttempt = None, *, all: Literal[False] = False, time_limit: float | None = None
) -> Hint: ...
@overload
def hint(
    puzzle: Puzzle, attempt: WrittenAttempt = None, *, all: Literal[True], time_limit: float | None = None
) -> list[Hint]: ...
def hint(
    puzzle: Puzzle, attempt: WrittenAttempt = None, *, all: bool = False, time_limit: float | None = None
) -> Hint | list[Hint]:
    """The easiest next step, or the attempt's first mistake. With `all`, a list of every step to the end.

    The attempt is text as the command reads it, a list of pieces that are lists of cells, or a number puzzle's rows.
    """
    deductions = advise(puzzle, partial(read_attempt, attempt_as_text(attempt)), Budget(time_limit), every=all)
    board = board_of(puzzle)
    hints = [as_hint(puzzle, board, each) for each in deductions]
    return hints if all else hints[0]


def draw(puzzle: Puzzle, result: Result | None = None) -> str:
    """The puzzle, with the result's path if one is given, as the text of an SVG picture."""
    return picture([Panel(puzzle, result)])


def sheet(puzzles: Sequence[Puzzle], *, solutions: bool = False, time_limit: float | None = None) -> str:
    """A page to print, as the text of an SVG picture: the puzzles with their levels, or their solutions."""
    require_a_page(len(puzzles))
    return page(list(rated(puzzles, time_limit)), solutions)


def check(
    puzzle: Puzzle,
    answer: Result | Sequence[Cell] | Mapping[str, Sequence[Cell]] | int | float | Fraction | str | None,
    *,
    time_limit: float | None = None,
    workers: int | None = None,
    custom: Sequence[Custom] = (),
) -> Verdict:
    """Is this answer right? It is a path or `paths`, the first objective's value, None, or text as `solve` prints.

    Raises `LimitReached` if the time runs out before the right answer is proved.
    """
    if isinstance(answer, Result):
        answer = answer.paths or answer.path
    if answer is None:
        answer = NO_PATH
    elif isinstance(answer, int):
        is_spelled = any(objective.measure.is_spelled for objective in objectives_in(puzzle)[:1])
        answer = in_base(answer, puzzle.base if is_spelled else 10)
    elif isinstance(answer, Fraction | float):
        answer = str(answer) if isinstance(answer, Fraction) else f"{answer:.9f}"
    elif not isinstance(answer, str):
        several = answer.values() if isinstance(answer, Mapping) else [answer]
        answer = " / ".join(" ".join(map(cell_name, path)) for path in several)
    return check_output(Question(puzzle, time_limit=time_limit, workers=workers, custom=custom), answer).verdict


def check_solver(
    problem: Puzzle | str | PathLike[str],
    function: Callable[..., object],
    *,
    cases: int | None = None,
    seconds: float | None = None,
    seed: int = 0,
    size: int | str | None = None,
    values: Sequence[int] | str | None = None,
    samples: str | PathLike[str] | None = None,
    run_limit: float | None = None,
    time_limit: float | None = None,
    workers: int | None = None,
) -> Report:
    """Judges a function that takes a grid as a list of rows (for "hamilton", two sides) and returns the answer.

    The problem is "matrix", "hamilton", a puzzle or its file. In a test, write `assert report.ok, report`.
    """
    # Only now, as most programs never judge.
    from gridwalk.judge import judging, report
    from gridwalk.judge.problems import catalogue
    from gridwalk.judge.problems.samples import read_samples
    from gridwalk.judge.submissions.functions import FunctionSolver

    if not callable(function):
        raise InputError(f"check_solver judges a function, not {quoted(function)}")
    require_whole("the number of cases", cases or 0, 0, MAX_CASES)
    require_seed(seed)
    for limit in (seconds, run_limit, time_limit):
        Budget(limit, workers)
    wishes = catalogue.Wishes.read(size, values)
    budget = partial(Budget, time_limit, workers)
    if isinstance(problem, Puzzle):
        found = catalogue.problem_of(problem, budget, wishes)
    else:
        found = catalogue.problem_named(str(problem), budget, wishes)
    inputs = [] if samples is None else read_samples(found, str(samples))
    judge = judging.Judge(found, FunctionSolver(function), run_limit, samples=inputs, seconds=seconds)
    return report.report_on(judge, judge.judge(seed, cases), seed)


def _as_in_a_notebook(shown: Puzzle | Result) -> str | None:
    if isinstance(shown, Puzzle):
        return draw(shown)
    return draw(shown.__dict__["_puzzle"], shown) if "_puzzle" in shown.__dict__ else None


Puzzle._repr_svg_ = Result._repr_svg_ = _as_in_a_notebook  # type: ignore[attr-defined]
