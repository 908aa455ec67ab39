"""`count`."""

from json import dumps
from typing import Annotated

from typer import Option

from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.options import Engines, File, Inside, Json, Limits, Optimal, PuzzleFlags, solving_options
from gridwalk.commands.output import Output
from gridwalk.commands.progress import progress
from gridwalk.models.basics.errors import LimitReached
from gridwalk.models.number.measure import in_base
from gridwalk.models.result import Counted
from gridwalk.questions.counting import Count, count_for
from gridwalk.questions.question import Question
from gridwalk.showing.answers import UNPROVED


def count(
    file: File,
    flags: PuzzleFlags,
    engines: Engines,
    limits: Limits,
    inside: Inside,
    optimal: Optimal = False,
    mod: Annotated[int | None, Option(min=1, metavar="M", help="The count modulo M.")] = None,
    of: Annotated[
        Counted, Option(case_sensitive=False, help="Count the cells that some path ends on, or is on.")
    ] = "paths",
    json: Json = False,
) -> Exit:
    """Print the exact number of paths.

    \b
    gridwalk count sum-path
    gridwalk count sum-path --set revisits=true
    """
    source = flags.read(file)
    options = solving_options(engines, limits, inside)
    output = Output(json)
    with progress("counting", source.count) as bar:
        for puzzle in output.each_of(source):
            question = Question(puzzle, **options)
            try:
                counted = count_for(question, optimal, mod, of)
            except LimitReached as stop:
                output.stopped(f"{stop}; the count is not known")
                output.emit(UNPROVED, {"count": None, "status": "unknown", "engine": options["engine"]})
            else:
                _print(counted, json)
                if not counted.has_path:
                    output.explain(question, source)
            bar.done += 1
    return output.finish()


def _print(counted: Count, json: bool) -> None:
    """The count is spliced in as text, because `dumps` refuses very long integers."""
    total = in_base(counted.total)
    rest = dumps({"status": "optimal" if counted.has_path else "infeasible", "engine": counted.method})
    console.out(f'{{"count": {total}, {rest[1:]}' if json else total)
