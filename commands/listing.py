"""`list` and `count`."""

import json as json_text
from collections.abc import Iterator
from typing import Annotated

from typer import Option

from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.options import Cells, Engines, File, Json, Limits, Optimal, Pictures, Rules
from gridwalk.formats.answers import UNPROVED, write_path
from gridwalk.formats.drawing import draw
from gridwalk.formats.reading import Source
from gridwalk.formats.svg import Panel
from gridwalk.models.errors import LimitReached, plural
from gridwalk.models.puzzle import Puzzle
from gridwalk.models.task import Task
from gridwalk.solver import counting
from gridwalk.solver.budget import Budget
from gridwalk.solver.explain import why_no_path


def list_paths(
    file: File,
    rules: Rules,
    engines: Engines,
    limits: Limits,
    pictures: Pictures,
    limit: Annotated[int | None, Option(min=0, max=10**18, metavar="K", help="Stop after K paths.")] = None,
    optimal: Optimal = False,
    json: Json = False,
    cells: Cells = False,
) -> Exit:
    """Print every path, one to a line, as they are found.

    \b
    gridwalk list sum-path
    gridwalk list sum-path --objective min-turns --optimal --show
    """
    source, engine, code, panels = rules.read(file), engines.for_paths(), Exit.ANSWERED, list[Panel]()
    for index, label, puzzle in _labelled(source):
        if index > 1 and not json:
            console.out("")
        budget, task = limits.budget(), Task.of(puzzle)
        with console.progress("listing", limit) as progress:
            try:
                for result in counting.results(task, engine, budget, optimal, limit, engines.cross_check):
                    if json:
                        console.out_json({**result.model_dump(exclude={"seconds"}), "puzzle": index})
                    else:
                        console.out(write_path(task.board, result.path or (), cells))
                    progress.done += 1
                    if pictures.show:
                        console.show([*draw(puzzle, result.path), ""], as_note=json)
                    if pictures.wants(panels):
                        panels.append(Panel(puzzle, result, f"{label}path {progress.done}"))
                if progress.done == 0 and limit != 0:
                    _explain(source, puzzle, engine, budget, label)
            except LimitReached as stop:
                code = Exit.STOPPED
                console.note(f"{label}{stop} after {plural(progress.done, 'path')}; the list may be incomplete")
    pictures.save(panels)
    return code


def count(
    file: File, rules: Rules, engines: Engines, limits: Limits, optimal: Optimal = False, json: Json = False
) -> Exit:
    """Print the exact number of paths.

    \b
    gridwalk count sum-path
    gridwalk count sum-path --set revisits=true
    """
    source, engine, code = rules.read(file), engines.for_paths(), Exit.ANSWERED
    with console.progress("counting", source.count) as progress:
        for index, label, puzzle in _labelled(source):
            budget, total, method = limits.budget(), None, engine
            on_listing = _say_listing if index == 1 else lambda why: None
            try:
                total, method = counting.count(
                    Task.of(puzzle), engine, budget, optimal, engines.cross_check, on_listing
                )
            except LimitReached as stop:
                code = Exit.STOPPED
                console.note(f"{label}{stop}; the count is not known")
            console.out(_count_line(total, method, json))
            if total == 0:
                _explain(source, puzzle, engine, budget, label)
            progress.done += 1
    return code


def _labelled(source: Source) -> Iterator[tuple[int, str, Puzzle]]:
    if source.shapes:
        source.validate_puzzles()
    for index, puzzle in enumerate(source.puzzles(), 1):
        yield index, f"puzzle {index}: " * (source.count > 1), puzzle


def _say_listing(why: str) -> None:
    console.note(f"counting by listing every path, because {why}")


def _explain(source: Source, puzzle: Puzzle, engine: str, budget: Budget, label: str) -> None:
    if not source.has_contest_rules:
        console.note(f"{label}no path: {why_no_path(puzzle, engine, budget)}")


def _count_line(total: int | None, method: str, json: bool) -> str:
    if not json:
        return UNPROVED if total is None else counting.in_decimal(total)
    # The count is spliced in as text, because `json` refuses very long integers.
    status = "unknown" if total is None else "optimal" if total else "infeasible"
    rest = json_text.dumps({"status": status, "engine": method})
    return f'{{"count": {"null" if total is None else counting.in_decimal(total)}, {rest[1:]}'
