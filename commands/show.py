"""`show`."""

from typing import Annotated

from typer import Option

from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.options import File, Picture, PuzzleFlags
from gridwalk.commands.output import Output
from gridwalk.models.basics.errors import InputError
from gridwalk.reading.addresses import write_address
from gridwalk.showing.answers import describe_puzzle
from gridwalk.showing.puzzle_file import write_puzzle
from gridwalk.showing.svg.picture import Panel
from gridwalk.showing.terminal.drawing import draw


def show(
    file: File,
    flags: PuzzleFlags,
    picture: Picture = None,
    json: Annotated[bool, Option("--json", help="Print it as a puzzle file.")] = False,
    url: Annotated[bool, Option("--url", help="Print it as a puzz.link address.")] = False,
) -> Exit:
    """Print a puzzle as it was read, unsolved, with its rules in words.

    \b
    gridwalk show maze.txt --start S --end E
    gridwalk show grid.csv --objective min-sum --json > puzzle.json
    """
    if url and json:
        raise InputError("--url and --json are two forms of the same output; give one")
    output, source = Output(draw=picture), flags.read(file, needs_rules=False, is_quiet=True)
    for puzzle in output.each_of(source):
        if json or url:
            console.out(write_address(puzzle) if url else write_puzzle(puzzle))
        else:
            gap = [""] if output.number > 1 else []
            console.show([*gap, *draw(puzzle, None), *describe_puzzle(puzzle)])
        output.add(Panel(puzzle))
    return output.finish()
