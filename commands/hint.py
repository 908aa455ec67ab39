"""`hint`."""

from typing import Annotated

from typer import Argument, Option

from gridwalk import api
from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.options import File, Json, Limits, Pictures, PuzzleFlags
from gridwalk.commands.progress import progress
from gridwalk.models.basics.errors import InputError
from gridwalk.models.basics.grid import cell_name
from gridwalk.models.hint import Hint
from gridwalk.reading.files.text import Text, read_text
from gridwalk.showing.hints import look_at
from gridwalk.showing.svg.picture import Panel
from gridwalk.showing.terminal.drawing import draw_look


def hint(
    file: File,
    flags: PuzzleFlags,
    limits: Limits,
    attempt: Annotated[
        str | None, Argument(metavar="[ATTEMPT]", help="The pieces drawn so far, one a line, or a partly filled grid.")
    ] = None,
    every: Annotated[bool, Option("--all", help="Every step from there to the end, one a line.")] = False,
    picture: Annotated[str | None, Option("--draw", metavar="FILE.svg", help="Save a picture of each hint.")] = None,
    json: Json = False,
) -> Exit:
    """Print the easiest next step and why, or the attempt's first mistake.

    \b
    gridwalk hint masyu
    gridwalk hint mine.txt so-far.txt --as hidato
    gridwalk hint flow --all
    """
    if file == attempt == "-":
        raise InputError("the puzzle and the attempt cannot both come from standard input")
    pictures, panels, source = Pictures(draw=picture), list[Panel](), flags.read(file)
    pictures.spare(attempt)
    if source.count != 1:
        raise InputError(f"hint takes one puzzle, but {source.text.name} holds {source.count}")
    puzzle, text = next(source.puzzles()), Text("", "") if attempt is None else read_text(attempt)
    with progress("thinking") as bar:
        for found, advice in api.hints_with_advice(puzzle, text, every, limits.budget()):
            bar.done += 1
            if json:
                console.out_json(found.model_dump())
            elif every:
                console.show([found.text])
            else:
                console.show([found.text, "", *draw_look(look_at(puzzle, advice)), *_legend(found)])
            if pictures.wants(panels):
                panels.append(Panel(puzzle, heading=found.text.partition(" (")[0], look=look_at(puzzle, advice)))
    pictures.save(panels)
    return Exit.WRONG if found.kind in ("mistake", "none") else Exit.ANSWERED


def _legend(found: Hint) -> list[str]:
    if not (found.step or found.number):
        return []
    step = (
        "the new number and "
        if found.number
        else "═ or ║ is the step, and "
        if found.kind == "take"
        else "× is the step, and "
    )
    noted = f"To note this in your attempt, add the line: x {' '.join(map(cell_name, found.step or ()))}"
    return [
        "",
        f"Cells are row,column. {step[0].upper()}{step[1:]}its clues are in {{ }}.",
        *[noted] * (found.kind == "avoid"),
    ]
