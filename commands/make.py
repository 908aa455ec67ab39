"""`make`."""

from itertools import count
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gridwalk import api
from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.options import Limits, Pictures
from gridwalk.commands.progress import progress
from gridwalk.models.basics.errors import InputError, LimitReached
from gridwalk.models.basics.limits import MAX_ON_A_PAGE
from gridwalk.models.hint import Level
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.reading.flags import read_size
from gridwalk.reading.puzzle_file import write_puzzle, write_toml
from gridwalk.showing.saving import PICTURE, require_folder, write_whole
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
    solutions: Annotated[str | None, Option(metavar="FILE.svg", help="Save a page with the answers.")] = None,
    out: Annotated[str | None, Option(metavar="DIR", help="Keep each puzzle as a file here.")] = None,
    json: Annotated[bool, Option("--json", help="As JSON, not TOML.")] = False,
) -> Exit:
    """Print a new puzzle with exactly one solution.

    \b
    gridwalk make masyu --size 8 --seed 1 > mine.toml
    gridwalk make flow --size 7 --level medium --count 6 --draw sheet.svg --solutions key.svg --out puzzles
    """
    pictures, sides = Pictures(draw=picture), None if size is None else read_size(size)
    Pictures(draw=solutions)
    if (picture or solutions) and (wanted or 1) > MAX_ON_A_PAGE:
        raise InputError(f"a page holds at most {MAX_ON_A_PAGE} puzzles, not {wanted}")
    if picture and solutions and Path(picture).resolve() == Path(solutions).resolve():
        raise InputError("--draw and --solutions name the same file")
    if out is not None:
        require_folder(Path(out))

    puzzles, code, last_new = list[Puzzle](), Exit.ANSWERED, seed
    with progress("setting", wanted) as bar:
        while len(puzzles) < (wanted or 1):
            bar.done = len(puzzles)
            puzzle, is_least = api.make_with_proof(genre, sides, seed, level, limits.time_limit, limits.workers)
            if all(puzzle.grid != other.grid for other in puzzles):
                _give(puzzle, json, out, is_first=not puzzles)
                puzzles.append(puzzle)
                code, last_new = code if is_least else Exit.STOPPED, seed
            elif seed - last_new == _REPEATS:
                raise LimitReached(f"only {len(puzzles)} different puzzles of this size were found")
            seed += 1

    if picture is not None and (wanted or solutions):
        write_whole(Path(picture), api.sheet(puzzles, time_limit=limits.time_limit), PICTURE)
    else:
        pictures.save([Panel(puzzles[0])])
    if solutions is not None:
        write_whole(Path(solutions), api.sheet(puzzles, solutions=True, time_limit=limits.time_limit), PICTURE)
    if code == Exit.STOPPED:
        console.note("the time limit was reached; the solution is unique, but some clues may be spare")
    return code


def _give(puzzle: Puzzle, json: bool, folder: str | None, is_first: bool) -> None:
    """A file that is there is never overwritten."""
    text = write_puzzle(puzzle) if json else write_toml(puzzle)
    if folder is None:
        console.out(text if json or is_first else "\n" + text)
        return
    names = (Path(folder, f"{puzzle.genre}-{number:03}.{'json' if json else 'toml'}") for number in count(1))
    write_whole(file := next(name for name in names if not name.exists()), text + "\n", None)
    console.out(str(file))
