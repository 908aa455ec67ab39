"""An answer's several paths, or its one, in whatever form they are written."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from gridwalk.models.basics.errors import quoted
from gridwalk.models.basics.graphs import sequences
from gridwalk.models.basics.grid import BLOCKED
from gridwalk.models.board import Board, Path
from gridwalk.models.genres.look import BLANKS
from gridwalk.models.task import Task
from gridwalk.reading.paths.one_path import (
    OffTheGrid,
    Unreadable,
    at_least_one,
    forms_of,
    grid_of_words,
    readings_of_one,
)


def readings_of_several(board: Board, text: str) -> Iterator[Path]:
    """Each chain that the text may stand for. A grid does not say how a path runs where it touches itself."""
    names = list(board.pairs)
    shown = symbols_in(board, text)
    listed = _from_lines(board, text) if shown is None else {}

    def next_parts(parts: list[Path]) -> Iterable[Path]:
        name = names[len(parts)]
        return listed[name] if shown is None else _through(board, name, shown)

    return (_chained(board, parts) for parts in sequences(next_parts, lambda parts: len(parts) == len(names)))


def _from_lines(board: Board, text: str) -> dict[str, list[Path]]:
    """The readings of each pair's path. They may come in any order and direction, if the text shows that."""
    lines = [line for line in re.split(r"[/\n]", text) if line.strip()]
    if len(lines) != len(board.pairs):
        raise Unreadable(f"expected {len(board.pairs)} paths, or a grid of {board.rows} by {board.columns} symbols")
    named = {pair: name for name, ends in board.pairs.items() for pair in (ends, ends[::-1])}
    parts: dict[str, list[Path]] = {}
    for (start, end), line in zip(board.pairs.values(), lines, strict=True):
        starts = board.pair_cells if "," in line or board.cell_of_value else frozenset([start])
        found = list(readings_of_one(replace(board.unchained, starts=starts), line))
        joined = [path for path in found if (path[0], path[-1]) in named]
        if not joined:
            raise OffTheGrid(f"the path from {board.name(found[0][0])} to {board.name(found[0][-1])} joins no pair")
        own = [path for path in joined if (path[0], path[-1]) == (start, end)] or joined[:1]
        parts[named[own[0][0], own[0][-1]]] = [path[::-1] if path[0] in board.pair_ends else path for path in own]
    if missing := [name for name in board.pairs if name not in parts]:
        raise OffTheGrid(f"no path joins the pair {missing[0]}")
    return parts


def symbols_in(board: Board, text: str) -> dict[int, str] | None:
    """The pair's symbol on each cell that has one. None if the text is not such a grid."""
    if (rows := grid_of_words(board, text)) is None:
        return None
    words = [word for row in rows for word in row]
    names = {name.swapcase(): name for name in board.pairs} | {name: name for name in board.pairs}
    shown = {cell: names[word] for cell, word in enumerate(words) if word in names}
    if not any(shown.get(start) == name for name, (start, _) in board.pairs.items()):
        return None
    for cell, word in enumerate(words):
        if cell not in shown and word not in (*BLANKS, BLOCKED, "0", board.symbol(cell)):
            raise Unreadable(f"cell {board.name(cell)} is {quoted(word)}, where a pair's symbol or . was expected")
    return shown


def _through(board: Board, name: str, shown: dict[int, str]) -> Iterator[Path]:
    """Each way to join the pair through just the cells that show its symbol."""
    start, end = board.pairs[name]
    own = {cell for cell in shown if shown[cell] == name}

    def onward(path: list[int]) -> list[int]:
        board.check_clock(10)
        cells = board.steps[path[-1]] if path else [start]
        return [cell for cell in cells if cell in own and cell not in path]

    joining = (path for path in sequences(onward, lambda path: path[-1] == end) if len(path) == len(own))
    return at_least_one(
        joining, f"the cells that show {name} are no path from {board.name(start)} to {board.name(end)}"
    )


def _chained(board: Board, parts: Sequence[Path]) -> Path:
    """These faults are named here, as the chain's own check would count its steps across all the paths."""
    owner: dict[int, str] = {}
    for name, part in zip(board.pairs, parts, strict=True):
        for a, b in pairwise(part):
            if b not in board.unchained.steps[a]:
                raise OffTheGrid(f"on the path of {name}, from {board.name(a)} to {board.name(b)} is not a legal move")
        for cell in part:
            if cell in owner:
                raise OffTheGrid(
                    f"cell {board.name(cell)} is on the path of {owner[cell]}, and again on that of {name}"
                )
            owner[cell] = name
    return tuple(owner)


def readings(task: Task, text: str, form: str | None = None) -> Iterator[Path]:
    """Each path that the text may stand for, in this form or in any."""
    board = task.board.whole
    if board.pairs:
        yield from readings_of_several(board, text)
        return
    for each in [form] if form else forms_of(board, text):
        yield from readings_of_one(board, text, each, lambda path: not board.closed and task.blocks(path))
