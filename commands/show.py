"""`show` and `examples`."""

from typing import Annotated

from typer import Argument, Option

from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.options import Json, Limits, PictureFile, PuzzleFlags, SolutionsFile
from gridwalk.commands.output import sheet_and_key
from gridwalk.models.basics.errors import InputError
from gridwalk.reading.addresses import write_address
from gridwalk.reading.files.examples import example, shipped
from gridwalk.reading.sources import read_source
from gridwalk.showing.answers import describe_puzzle
from gridwalk.showing.puzzle_file import write_puzzle
from gridwalk.showing.svg.page import require_a_page
from gridwalk.showing.svg.picture import Panel
from gridwalk.showing.terminal.drawing import draw


def show(
    files: Annotated[list[str], Argument(metavar="FILE...", help="As for solve. With --draw, several make a page.")],
    flags: PuzzleFlags,
    limits: Limits,
    picture: PictureFile = None,
    solutions: SolutionsFile = None,
    json: Annotated[bool, Option("--json", help="Print it as a puzzle file.")] = False,
    url: Annotated[bool, Option("--url", help="Print it as a puzz.link address.")] = False,
) -> Exit:
    """Print a puzzle as it was read, unsolved, with its rules in words.

    \b
    gridwalk show maze.txt --start S --end E
    gridwalk show grid.csv --objective min-sum --json > puzzle.json
    gridwalk show masyu zip flow --draw sheet.svg --solutions key.svg
    """
    if url and json:
        raise InputError("--url and --json are two forms of the same output; give one")
    output, key = sheet_and_key(picture, solutions)
    sources = [flags.read(file, needs_rules=False, is_quiet=True) for file in files]
    is_a_page = solutions is not None or (picture is not None and len(files) > 1)
    if is_a_page:
        require_a_page(sum(source.count for source in sources))
        output.save_page([puzzle for source in sources for puzzle in source.puzzles()], key, limits.time_limit)
    for number, puzzle in enumerate(puzzle for source in sources for puzzle in output.each_of(source)):
        if json or url:
            console.out(write_address(puzzle) if url else write_puzzle(puzzle))
        else:
            console.show([*([""] if number else []), *draw(puzzle, None), *describe_puzzle(puzzle)])
        output.add(Panel(puzzle))
    return output.code if is_a_page else output.finish()


def examples(name: Annotated[str | None, Argument(metavar="[NAME]")] = None, json: Json = False) -> Exit:
    """List the shipped puzzles, or print one. Any command takes an example's name for a file.

    \b
    gridwalk examples
    gridwalk examples sum-path > mine.toml
    """
    if name is not None:
        console.out(example(name).content.rstrip())
        return Exit.ANSWERED
    rows = []
    for each in shipped():
        source = read_source(example(each))
        title = source.puzzle.title if source.puzzle else f"{source.count} cases of the {source.format} problem"
        rows.append([each, title or ""])
        if json:
            console.out_json({"name": each, "format": source.format, "title": title})
    if not json:
        console.show(console.table(rows))
    return Exit.ANSWERED
