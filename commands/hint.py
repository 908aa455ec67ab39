"""`hint`."""

from functools import partial
from typing import Annotated

from typer import Argument, Option

from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.options import File, Json, Limits, PuzzleFlags
from gridwalk.commands.output import Output
from gridwalk.commands.progress import progress
from gridwalk.models.basics.errors import InputError
from gridwalk.models.basics.grid import cell_name
from gridwalk.models.hint import Hint
from gridwalk.puzzle.boards import board_of
from gridwalk.questions.hints.walkthrough import advise
from gridwalk.reading.files.text import Text, read_text
from gridwalk.reading.paths.attempts import read_attempt
from gridwalk.showing.attempts import look_at
from gridwalk.showing.hints import as_hint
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
    output = Output(json, draw=picture)
    puzzle = flags.read_one(file, "hint")
    output.spare(attempt)
    board = board_of(puzzle)
    text = Text("", "") if attempt is None else read_text(attempt)
    with progress("thinking") as bar:
        for deduction in advise(puzzle, partial(read_attempt, text), limits.budget(), every):
            bar.done += 1
            found = as_hint(puzzle, board, deduction)
            output.emit(None, found.model_dump())
            if deduction.is_told and not json:
                drawing = [] if every else ["", *draw_look(look_at(puzzle, deduction)), *_legend(found)]
                console.show([found.text, *drawing])
            if deduction.is_told and output.wants_panels:
                output.add(Panel(puzzle, look=look_at(puzzle, deduction), words=found.text))
            if found.kind in ("mistake", "none"):
                output.code = Exit.WRONG
    return output.finish()


def _legend(found: Hint) -> list[str]:
    if found.number:
        return ["", "Cells are row,column. The new number and its clues are in { }."]
    if not found.step:
        return []
    mark = "═ or ║" if found.kind == "take" else "×"
    lines = ["", f"Cells are row,column. {mark} is the step, and its clues are in {{ }}."]
    if any(each.kind == "take" for each in found.chain):
        lines.append("┄ or ┆ is what would have to be drawn otherwise.")
    if found.kind == "avoid":
        lines.append(f"To note this in your attempt, add the line: x {' '.join(map(cell_name, found.step))}")
    return lines
