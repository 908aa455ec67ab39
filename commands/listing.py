"""`list` and `count`."""

import json as json_text
from collections.abc import Iterator
from time import monotonic
from typing import Annotated, Any

from typer import Option

from gridwalk import api
from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.options import (
    Cells,
    Engines,
    File,
    Inside,
    Json,
    Limits,
    Optimal,
    Pictures,
    Print,
    PuzzleFlags,
    solving_options,
)
from gridwalk.commands.progress import progress
from gridwalk.models.basics.errors import InputError, LimitReached, plural
from gridwalk.models.number.measure import in_decimal
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.questions.counting import Count
from gridwalk.reading.paths.readings import require_form, write_cells
from gridwalk.reading.sources import Source
from gridwalk.showing.answers import UNPROVED, describe_states
from gridwalk.showing.svg.picture import Panel
from gridwalk.showing.terminal.drawing import draw


def list_paths(
    file: File,
    flags: PuzzleFlags,
    engines: Engines,
    limits: Limits,
    inside: Inside,
    pictures: Pictures,
    limit: Annotated[int | None, Option(min=0, max=10**18, metavar="K", help="Stop after K paths.")] = None,
    optimal: Optimal = False,
    ranked: Annotated[bool, Option("--ranked", help="Best first, so that --limit 5 gives the five best.")] = False,
    random: Annotated[int | None, Option(min=0, metavar="K", help="K paths, each drawn uniformly at random.")] = None,
    seed: Annotated[int | None, Option(metavar="S", help="The same seed draws the same paths.")] = None,
    json: Json = False,
    cells: Cells = False,
    form: Print = None,
) -> Exit:
    """Print every path, one to a line, as they are found.

    \b
    gridwalk list sum-path
    gridwalk list sum-path --objective min-turns --optimal --show
    gridwalk list toll-road --ranked --limit 5
    """
    if seed is not None and random is None:
        raise InputError("--seed needs --random")
    source, options = flags.read(file), solving_options(engines, limits, inside)
    code, panels = Exit.ANSWERED, list[Panel]()
    for index, label, puzzle in labelled(source):
        if index > 1 and not json:
            console.out("")
        require_form(puzzle, form)
        began, board = monotonic(), board_of(puzzle)
        with progress("listing", limit or random) as bar:
            try:
                listed = api.listing_of(puzzle, optimal, limit, ranked, random, seed or 0, **options)
                for path in listed.paths:
                    if not json and form != "value":
                        written = write_cells(board, path, form or ("cells" if cells else None))
                        console.out("\n" * (bar.done > 0 and (form == "grid" or "\n" in written)) + written)
                    bar.done += 1
                    if not (json or form == "value" or pictures.show or pictures.wants(panels)):
                        continue
                    result = listed.result(path)
                    if json:
                        console.out_json({**result.model_dump(exclude={"seconds"}), "puzzle": index})
                    elif form == "value":
                        console.out(str(result.value))
                    if pictures.show:
                        console.show([*draw(puzzle, result._cells), *describe_states(result), ""], as_note=json)
                    if pictures.wants(panels):
                        panels.append(Panel(puzzle, result, f"{label}path {bar.done}"))
                if bar.done == 0 and 0 not in (limit, random):
                    explain(source, puzzle, options, began, label)
            except LimitReached as stop:
                code = Exit.STOPPED
                console.note(f"{label}{stop} after {plural(bar.done, 'path')}; the list may be incomplete")
    pictures.save(panels)
    return code


def count(
    file: File,
    flags: PuzzleFlags,
    engines: Engines,
    limits: Limits,
    inside: Inside,
    optimal: Optimal = False,
    mod: Annotated[int | None, Option(min=1, metavar="M", help="The count modulo M.")] = None,
    of: Annotated[
        api.Counted, Option(case_sensitive=False, help="Count the cells that some path ends on, or is on.")
    ] = "paths",
    json: Json = False,
) -> Exit:
    """Print the exact number of paths.

    \b
    gridwalk count sum-path
    gridwalk count sum-path --set revisits=true
    """
    source, options, code = flags.read(file), solving_options(engines, limits, inside), Exit.ANSWERED
    with progress("counting", source.count) as bar:
        for _, label, puzzle in labelled(source):
            began, counted = monotonic(), None
            try:
                counted = api.count_with_method(puzzle, optimal, mod=mod, of=of, **options)
            except LimitReached as stop:
                code = Exit.STOPPED
                console.note(f"{label}{stop}; the count is not known")
            console.out(_count_line(counted, options["engine"], json))
            if counted and not counted.has_path:
                explain(source, puzzle, options, began, label)
            bar.done += 1
    return code


def labelled(source: Source) -> Iterator[tuple[int, str, Puzzle]]:
    if source.shapes:
        source.validate_puzzles()
    for index, puzzle in enumerate(source.puzzles(), 1):
        yield index, f"puzzle {index}: " * (source.count > 1), puzzle


def explain(source: Source, puzzle: Puzzle, options: dict[str, Any], began: float, label: str) -> None:
    if not source.has_contest_rules:
        console.note(f"{label}no path: {api.explanation(puzzle, monotonic() - began, **options)}")


def _count_line(counted: Count | None, engine: str, json: bool) -> str:
    if not json:
        return in_decimal(counted.total) if counted else UNPROVED
    # The count is spliced in as text, because `json` refuses very long integers.
    status = "unknown" if counted is None else "optimal" if counted.has_path else "infeasible"
    rest = json_text.dumps({"status": status, "engine": counted.method if counted else engine})
    return f'{{"count": {in_decimal(counted.total) if counted else "null"}, {rest[1:]}'
