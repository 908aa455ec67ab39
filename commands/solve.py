"""`solve`."""

from dataclasses import replace
from itertools import islice

from gridwalk import api
from gridwalk.commands import console
from gridwalk.commands.batches import solve_all
from gridwalk.commands.console import Exit
from gridwalk.commands.hamilton import answer_shapes
from gridwalk.commands.options import (
    Cells,
    Engines,
    File,
    Inside,
    Json,
    Limits,
    Pictures,
    Print,
    ProblemOption,
    PuzzleFlags,
    solving_options,
)
from gridwalk.models.basics.errors import InputError
from gridwalk.reading.files.text import one_line
from gridwalk.reading.paths.readings import require_form
from gridwalk.reading.sources import contest_named
from gridwalk.showing.answers import answer_text, describe_result, describe_states, describe_stop
from gridwalk.showing.svg.picture import Panel
from gridwalk.showing.terminal.drawing import draw


def solve(
    file: File,
    flags: PuzzleFlags,
    engines: Engines,
    limits: Limits,
    inside: Inside,
    pictures: Pictures,
    json: Json = False,
    cells: Cells = False,
    form: Print = None,
    problem: ProblemOption = None,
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
        if not contest_named(problem):
            from gridwalk.commands.solve_problem import solve_problem

            return solve_problem(described, file, solving_options(engines, limits, inside), pictures, json)
        flags = replace(flags, format=contest_named(problem))
    source = flags.read(file)
    contest = source.has_contest_rules
    if source.shapes and contest and not (inside.trace or form):
        engines = replace(engines, engine="cpsat") if inside.no_shortcuts else engines
        return answer_shapes(
            source.shapes, engines, limits, pictures, json, api.parameters_as_text(inside.parameters())
        )
    if source.shapes and contest:
        raise InputError("hamilton input is answered Yes or No, so it takes neither --trace nor --print; try --json")
    for puzzle in islice(source.puzzles(), 1):
        require_form(puzzle, form)
    options, code, panels = solving_options(engines, limits, inside), Exit.ANSWERED, list[Panel]()
    for index, (puzzle, result) in enumerate(solve_all(source.puzzles(), source.count, options, contest, json), 1):
        label = f"puzzle {index}: " * (source.count > 1)
        if not json:
            gap = "\n" * (index > 1 and (form == "grid" or puzzle._has_pairs()))
            console.out(gap + answer_text(puzzle, result, contest, form, cells))  # at once, as explaining can take long
        if result.status == "infeasible" and not contest:
            result = result.model_copy(update={"reason": api.explanation(puzzle, result.seconds, **options)})
        if json:
            console.out_json(result.model_dump())
        if not result.proved:
            code = Exit.STOPPED
            console.note(label + describe_stop(puzzle, result))
        elif result.reason:
            console.note(f"{label}no path: {result.reason}")
        if pictures.show:
            title = [one_line(puzzle.title)] if puzzle.title else []
            drawing = [
                *title,
                *draw(puzzle, result._cells),
                *describe_states(result),
                describe_result(result),
                *[""] * (index < source.count),
            ]
            console.show(drawing, as_note=json or not result.proved)
        if pictures.wants(panels):
            panels.append(Panel(puzzle, result, puzzle.title or label.rstrip(": ")))
    pictures.save(panels)
    return code
