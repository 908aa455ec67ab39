"""`unique`."""

import shutil
from time import monotonic

from gridwalk import api
from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.listing import explain, labelled
from gridwalk.commands.options import Engines, File, Inside, Json, Limits, Pictures, PuzzleFlags, solving_options
from gridwalk.commands.progress import progress
from gridwalk.models.basics.errors import LimitReached, short
from gridwalk.models.basics.grid import Cell, cell_name
from gridwalk.models.result import Result
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.showing.answers import UNPROVED, describe_states
from gridwalk.showing.looks import look_of
from gridwalk.showing.svg.picture import Panel
from gridwalk.showing.terminal.drawing import draw, draw_look, side_by_side


def unique(
    file: File,
    flags: PuzzleFlags,
    engines: Engines,
    limits: Limits,
    inside: Inside,
    pictures: Pictures,
    json: Json = False,
) -> Exit:
    """Is the solution the only one? Prints unique, several or none.

    With an objective, it asks that of the best paths.

    \b
    gridwalk unique masyu
    gridwalk unique mine.txt --as zip --show
    """
    source, options = flags.read(file), solving_options(engines, limits, inside)
    codes, panels = [Exit.ANSWERED], list[Panel]()
    for _, label, puzzle in labelled(source):
        began = monotonic()
        try:
            with progress("solving"):
                answer = api.unique(puzzle, **options)
        except LimitReached as stop:
            codes.append(Exit.STOPPED)
            console.out('{"answer": null, "paths": []}' if json else UNPROVED)
            console.note(f"{label}{stop}; whether the solution is unique is not known")
            continue
        codes.append(Exit.ANSWERED if answer else Exit.WRONG)
        if json:
            console.out_json({"answer": answer, "paths": [result.paths or result.path for result in answer.results]})
        else:
            console.out(answer)
        if not answer.results:
            explain(source, puzzle, options, began, label)
        differing = _where_they_differ(puzzle, answer.results) if puzzle._has_pairs() else []
        if differing:
            console.note(f"{label}two solutions differ on the cells {short(' '.join(map(cell_name, differing)), 200)}")
        looks = [look_of(puzzle, each._cells, differing) for each in answer.results]
        if pictures.show:
            drawings = [
                [*draw_look(look), *describe_states(it)] for look, it in zip(looks, answer.results, strict=True)
            ]
            columns = shutil.get_terminal_size((120, 24)).columns
            console.show(side_by_side(drawings or [draw(puzzle, None)], columns), as_note=json)
        if pictures.wants(panels):
            headings = ["the only solution"] if answer else ["one solution", "another"]
            shown = zip(answer.results, headings, looks, strict=False)
            panels += [Panel(puzzle, each, label + text, look) for each, text, look in shown]
            panels += [Panel(puzzle, None, f"{label}no solution")] * (not answer.results)
    pictures.save(panels)
    return max(codes)


def _where_they_differ(puzzle: Puzzle, results: list[Result]) -> list[Cell]:
    if len(results) < 2:
        return []
    one, other = ({frozenset(step) for step in look_of(puzzle, each._cells).steps} for each in results)
    return board_of(puzzle).cells_along(sorted(set().union(*one ^ other)))
