"""`compare --pareto`."""

from pathlib import Path
from time import monotonic
from typing import Any

from gridwalk import api
from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.options import Pictures
from gridwalk.commands.progress import progress
from gridwalk.models.basics.errors import InputError, LimitReached, plural
from gridwalk.models.result import Result
from gridwalk.puzzle.boards import board_of
from gridwalk.reading.paths.readings import write_path
from gridwalk.reading.sources import Source
from gridwalk.showing.saving import PICTURE, write_whole
from gridwalk.showing.svg.plot import front_plot
from gridwalk.showing.terminal.drawing import draw


def print_front(source: Source, options: dict[str, Any], pictures: Pictures, json: bool) -> Exit:
    if source.count != 1:
        raise InputError(f"--pareto takes one puzzle, but {source.text.name} holds {source.count}")
    puzzle, began, code = next(source.puzzles()), monotonic(), Exit.ANSWERED
    front: list[Result] = []
    with progress("tracing the front") as bar:
        try:
            for result in api.pareto(puzzle, **options):
                front.append(result)
                bar.done += 1
                if json:
                    console.out_json(result.model_dump(exclude={"seconds"}))
        except LimitReached as stop:
            code = Exit.STOPPED
            console.note(f"{stop} after {plural(len(front), 'point')}; the front may be incomplete")
    if front and not json:
        board = board_of(puzzle)
        rows = [
            [*map(str, result.values), write_path(board, result._cells or (), "cells" if board.pairs else None)]
            for result in front
        ]
        console.show(console.table([[*puzzle.objective, "path"], *rows]))
    if not front and code == Exit.ANSWERED:
        console.note(f"no path: {api.explanation(puzzle, monotonic() - began, **options)}")
    for result in front if pictures.show else ():
        console.show(["", ", ".join(map(str, result.values)), *draw(puzzle, result._cells)], as_note=json)
    if pictures.draw is not None:
        plot = front_plot(puzzle.objective, [result.values for result in front], is_whole=code == Exit.ANSWERED)
        write_whole(Path(pictures.draw), plot, PICTURE)
    return code
