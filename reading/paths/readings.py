"""An answer's path, or its several paths, in whatever form it is written."""

from collections.abc import Iterator

from gridwalk.models.board import Path
from gridwalk.models.task import Task
from gridwalk.reading.paths.one_path import forms_of, readings_of_one
from gridwalk.reading.paths.several_paths import readings_of_several


def readings(task: Task, text: str, form: str | None = None) -> Iterator[Path]:
    """Each path that the text may stand for, in this form or in any."""
    board = task.board.whole
    if board.pairs:
        yield from readings_of_several(board, text)
        return
    for each in [form] if form else forms_of(board, text):
        yield from readings_of_one(board, text, each, lambda path: not board.closed and task.blocks(path))
