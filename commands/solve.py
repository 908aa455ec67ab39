"""`solve`."""

from dataclasses import replace
from typing import Annotated

from typer import Option

from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.hamilton import answer_shapes
from gridwalk.commands.options import (
    Cells,
    Engines,
    File,
    Inside,
    Limits,
    Print,
    ProblemOption,
    PuzzleFlags,
    solving_options,
)
from gridwalk.commands.output import Output
from gridwalk.commands.progress import counted
from gridwalk.models.basics.errors import InputError
from gridwalk.puzzle.legend import legend_of
from gridwalk.questions.batches import solve_all
from gridwalk.questions.question import Options
from gridwalk.questions.solving import NEEDS_AN_OBJECTIVE, explained
from gridwalk.reading.sources import Source, contest_named
from gridwalk.showing.answers import answer_text, describe_result, describe_stop
from gridwalk.showing.paths import Form, require_form
from gridwalk.showing.safe_text import one_line
from gridwalk.showing.svg.picture import Panel
from gridwalk.showing.terminal.drawing import draw_result
from gridwalk.solver.cpsat.parameters import parameters_as_text


def solve(
    file: File,
    flags: PuzzleFlags,
    engines: Engines,
    limits: Limits,
    inside: Inside,
    output: Output,
    cells: Cells = False,
    form: Print = None,
    problem: ProblemOption = None,
    why: Annotated[bool, Option("--why", help="Say which rules keep any better value out of reach.")] = False,
) -> Exit:
    """Print the best path of each puzzle. Contest input gets the contest's output.

    \b
    gridwalk solve matrix-example --show
    gridwalk solve matrices.txt --objective min-number --divisible-by 7
    gridwalk solve grid.csv --start top-left --end right --objective min-sum
    gridwalk solve tests/001.in --problem maze-problem
    """
    if problem is not None:
        described = flags.problem(problem, limits)
        if form or cells:
            raise InputError("--problem says how an answer is printed, so it takes neither --print nor --cells")
        if why and not contest_named(problem):
            raise InputError("--why explains one puzzle, so it does not go with a problem file as --problem")
        if not contest_named(problem):
            from gridwalk.commands.solve_problem import solve_problem

            return solve_problem(described, file, solving_options(engines, limits, inside), output)
        flags = replace(flags, format=contest_named(problem))
    source = flags.read(file)
    if not (source.shapes and source.has_contest_rules):
        return _solve_each(source, solving_options(engines, limits, inside), output, form, cells, why)
    if inside.trace or form or why:
        raise InputError("hamilton input is answered Yes or No, so it takes no --trace, --print or --why; try --json")
    if inside.no_shortcuts:
        engines = replace(engines, engine="cpsat")
    return answer_shapes(source.shapes, engines, limits, output, parameters_as_text(inside.parameters()))


def _solve_each(source: Source, options: Options, output: Output, form: Form | None, as_cells: bool, why: bool) -> Exit:
    is_contest = source.has_contest_rules
    if first := next(source.puzzles(), None):
        require_form(first, form)
        if why and not first.objective:
            raise InputError(f"--why {NEEDS_AN_OBJECTIVE}")
    solved = solve_all(source.puzzles(), source.count, options, are_quick=is_contest, with_stages=output.json)
    for number, (puzzle, result) in enumerate(counted("solving", solved, source.count), 1):
        output.turn_to(number, source)
        if not output.json:  # at once, as explaining can take long
            if number > 1 and (form == "grid" or legend_of(puzzle).has_pairs):
                console.out("")
            console.out(answer_text(puzzle, result, is_contest, form, as_cells))
        if why or not is_contest:
            result = explained(puzzle, result, options, why)
        if output.json:
            console.out_json(result.model_dump())
        if not result.proved:
            output.stopped(describe_stop(puzzle, result))
        elif result.reason:
            output.note(f"{'no better' if result.cells else 'no path'}: {result.reason}")
        if output.show:
            lines = [one_line(puzzle.title)] if puzzle.title else []
            lines += [*draw_result(puzzle, result), describe_result(puzzle, result)]
            output.drawing([*lines, ""] if number < source.count else lines, result.proved)
        output.add(Panel(puzzle, result, puzzle.title or output.label.rstrip(": ")))
    return output.finish()
