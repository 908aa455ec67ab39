"""`solve`."""

from dataclasses import replace

from gridwalk import api
from gridwalk.commands import console
from gridwalk.commands.batches import solve_all
from gridwalk.commands.console import Exit
from gridwalk.commands.hamilton import answer_shapes
from gridwalk.commands.options import Cells, Engines, File, Inside, Json, Limits, Pictures, PuzzleFlags, solving_options
from gridwalk.formats.answers import answer_line, describe_result, describe_stop
from gridwalk.formats.drawing import draw
from gridwalk.formats.svg import Panel
from gridwalk.formats.text import one_line
from gridwalk.models.errors import InputError


def solve(
    file: File,
    flags: PuzzleFlags,
    engines: Engines,
    limits: Limits,
    inside: Inside,
    pictures: Pictures,
    json: Json = False,
    cells: Cells = False,
) -> Exit:
    """Print the best path of each puzzle. Contest input gets the contest's output.

    \b
    gridwalk solve matrix-example --show
    gridwalk solve matrices.txt --objective min-number --divisible-by 7
    gridwalk solve grid.csv --start top-left --end right --objective min-sum
    """
    source = flags.read(file)
    contest = source.has_contest_rules
    if source.shapes and contest and not inside.trace:
        engines = replace(engines, engine="cpsat") if inside.no_shortcuts else engines
        return answer_shapes(
            source.shapes, engines, limits, pictures, json, api.parameters_as_text(inside.parameters())
        )
    if source.shapes and contest:
        raise InputError("a tour has no stages to trace; --json says which engines answered")
    options, code, panels = solving_options(engines, limits, inside), Exit.ANSWERED, list[Panel]()
    for index, (puzzle, result) in enumerate(solve_all(source.puzzles(), source.count, options, contest, json), 1):
        label = f"puzzle {index}: " * (source.count > 1)
        if not json:
            console.out(answer_line(puzzle, result, contest, cells))  # at once, as an explanation can take long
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
            drawing = [*title, *draw(puzzle, result.path), describe_result(result), *[""] * (index < source.count)]
            console.show(drawing, as_note=json or not result.proved)
        if pictures.wants(panels):
            panels.append(Panel(puzzle, result, puzzle.title or label.rstrip(": ")))
    pictures.save(panels)
    return code
