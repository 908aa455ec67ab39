"""`list`."""

import sys
from typing import Annotated

from typer import Option

from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.options import Cells, Engines, File, Inside, Limits, Optimal, Print, PuzzleFlags, solving_options
from gridwalk.commands.output import Output
from gridwalk.commands.progress import progress
from gridwalk.models.basics.errors import InputError, LimitReached, plural
from gridwalk.models.board import Path
from gridwalk.questions.listing import Listing
from gridwalk.questions.question import Question
from gridwalk.showing.answers import describe_values
from gridwalk.showing.paths import Form, require_form, write_path
from gridwalk.showing.svg.picture import Panel
from gridwalk.showing.terminal.drawing import draw_result


def list_paths(
    file: File,
    flags: PuzzleFlags,
    engines: Engines,
    limits: Limits,
    inside: Inside,
    output: Output,
    limit: Annotated[int | None, Option(min=0, max=10**18, metavar="K", help="Stop after K paths.")] = None,
    optimal: Optimal = False,
    ranked: Annotated[bool, Option("--ranked", help="Best first, so that --limit 5 gives the five best.")] = False,
    random: Annotated[int | None, Option(min=0, metavar="K", help="K paths, each drawn uniformly at random.")] = None,
    seed: Annotated[int | None, Option(metavar="S", help="The same seed draws the same paths.")] = None,
    cells: Cells = False,
    form: Print = None,
) -> Exit:
    """Print every path, one to a line, as they are found.

    \b
    gridwalk list sum-path
    gridwalk list sum-path --objective min-turns --optimal --show
    gridwalk list toll-road --ranked --limit 5
    """
    if seed is not None and random is None:
        raise InputError("--seed needs --random")
    source = flags.read(file)
    options = solving_options(engines, limits, inside)
    for puzzle in output.each_of(source):
        if output.number > 1 and not output.json:
            console.out("")
        require_form(puzzle, form)
        question = Question(puzzle, **options)
        with progress("listing", limit or random) as bar:
            try:
                listing = Listing(question, optimal, limit, ranked, random, seed or 0)
                for path in listing.paths:
                    bar.done += 1
                    _print(listing, path, bar.done, output, form or ("cells" if cells else None))
                if bar.done == 0 and 0 not in (limit, random):
                    output.explain(question, source)
            except LimitReached as stop:
                output.stopped(f"{stop} after {plural(bar.done, 'path')}; the list may be incomplete")
    return output.finish()


def _print(listing: Listing, path: Path, number: int, output: Output, form: Form | None) -> None:
    puzzle = listing.question.puzzle
    needs_values = output.json or form == "value"
    if not needs_values:
        text = write_path(listing.question.task.board, path, form)
        is_a_grid = form == "grid" or "\n" in text
        if listing.ranked and sys.stdout.isatty() and not output.show:
            text += f"  ({', '.join(describe_values(puzzle, listing.result(path)))})"
        console.out(f"\n{text}" if is_a_grid and number > 1 else text)
    if needs_values or output.show or output.wants_panels:
        result = listing.result(path)
        if needs_values:
            output.emit(str(result.value), {**result.model_dump(exclude={"seconds"}), "puzzle": output.number})
        if output.show:
            output.drawing([*draw_result(puzzle, result), *describe_values(puzzle, result), ""])
        output.add(Panel(puzzle, result, f"{output.label}path {number}"))
