"""`make`."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import count, islice
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.options import Limits, SolutionsFile
from gridwalk.commands.output import sheet_and_key
from gridwalk.commands.progress import progress
from gridwalk.models.basics.errors import InputError, LimitReached
from gridwalk.models.basics.grid import Grid
from gridwalk.models.hint import Level
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.questions.setting import making
from gridwalk.reading.flags import read_size
from gridwalk.showing.puzzle_file import write_puzzle, write_toml
from gridwalk.showing.saving import require_folder, write_whole
from gridwalk.showing.svg.page import require_a_page
from gridwalk.showing.svg.picture import Panel

_REPEATS = 50
"""Seeds in a row that give a puzzle which has been given, before there are taken to be no others."""


def make(
    genre: Annotated[
        str, Argument(metavar="GENRE", help="zip, hidato, numbrix, masyu, slitherlink, numberlink or flow.")
    ],
    limits: Limits,
    size: Annotated[str | None, Option(metavar="SIDES", help="A side, or 6x8. By default 6.")] = None,
    seed: Annotated[int, Option(metavar="S", help="The same seed gives the same puzzle.")] = 0,
    level: Annotated[Level | None, Option(case_sensitive=False, help="That of its hardest step.")] = None,
    wanted: Annotated[
        int | None, Option("--count", min=1, max=10**4, metavar="N", help="N puzzles, from this seed on.")
    ] = None,
    picture: Annotated[
        str | None, Option("--draw", metavar="FILE.svg", help="Save a picture; with --count, a page to print.")
    ] = None,
    solutions: SolutionsFile = None,
    out: Annotated[str | None, Option(metavar="DIR", help="Keep each puzzle as a file here.")] = None,
    json: Annotated[bool, Option("--json", help="As JSON, not TOML.")] = False,
) -> Exit:
    """Print a new puzzle with exactly one solution.

    \b
    gridwalk make masyu --size 8 --seed 1 > mine.toml
    gridwalk make flow --size 7 --level medium --count 6 --draw sheet.svg --solutions key.svg --out puzzles
    """
    sheet, key = sheet_and_key(picture, solutions)
    sides = None if size is None else read_size(size)
    is_a_page = solutions is not None or (picture is not None and wanted is not None)
    if is_a_page:
        require_a_page(wanted or 1)
    are_several = (wanted or 1) > 1
    if are_several and out is None and not is_a_page:
        raise InputError("a file holds one puzzle, so --count needs --out DIR, which keeps each as a file")
    if out is not None:
        require_folder(Path(out))

    puzzles: list[Puzzle] = []
    with progress("setting", wanted) as bar:
        made = (making.make(genre, sides, each, level=level, **asdict(limits)) for each in count(seed))
        for puzzle in islice(_different(made), wanted or 1):
            if out is not None or not are_several:
                _give(puzzle, json, out)
            puzzles.append(puzzle)
            bar.done += 1
    if is_a_page:
        sheet.save_page(puzzles, key, limits.time_limit)
        if are_several and out is None:
            console.note("note: the puzzles are only on the page; --out DIR keeps each as a file")
    else:
        sheet.add(Panel(puzzles[0]))
        sheet.finish()
    if any(making.MAY_BE_SPARE in str(puzzle.title) for puzzle in puzzles):
        sheet.stopped("the time limit was reached; the solution is unique, but some clues may be spare")
    return sheet.code


def _different(puzzles: Iterator[Puzzle]) -> Iterator[Puzzle]:
    grids: set[Grid | None] = set()
    repeats = 0
    while repeats < _REPEATS:
        puzzle = next(puzzles)
        if puzzle.grid in grids:
            repeats += 1
        else:
            grids.add(puzzle.grid)
            repeats = 0
            yield puzzle
    raise LimitReached(f"only {len(grids)} different puzzles of this size were found")


def _give(puzzle: Puzzle, json: bool, folder: str | None) -> None:
    """A file that is there is never overwritten."""
    text = write_puzzle(puzzle) if json else write_toml(puzzle)
    if folder is None:
        console.out(text)
        return
    names = (Path(folder, f"{puzzle.genre}-{number:03}.{'json' if json else 'toml'}") for number in count(1))
    file = next(name for name in names if not name.exists())
    write_whole(file, text + "\n", None)
    console.out(str(file))
