"""Several paths as text, both ways: as a grid of their pairs' symbols, or one after another."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import pairwise

from gridwalk.models.basics.errors import quoted
from gridwalk.models.basics.grid import BLOCKED
from gridwalk.models.board import Board, Path
from gridwalk.models.genres.look import BLANKS
from gridwalk.reading.paths.one_path import (
    Form,
    OffTheGrid,
    Unreadable,
    as_grid_text,
    grid_of_words,
    readings_of_one,
    write_one,
)

Hopeless = Callable[[Path], bool]


def write_several(board: Board, path: Path, form: Form | None) -> str:
    parts = board.parts(path)
    if form in (None, "grid"):
        return as_grid_text(board, {cell: name for name, part in zip(board.pairs, parts, strict=True) for cell in part})
    return " / ".join(write_one(board, part, form) for part in parts)


def readings_of_several(board: Board, text: str, is_hopeless: Hopeless) -> Iterator[Path]:
    """Each chain that the text may stand for. A grid does not say how a path runs where it touches itself."""
    if (shown := symbols_in(board, text)) is not None:
        ways = [lambda name=name: _through(board, name, shown, is_hopeless) for name in board.pairs]
        return _chains(board, ways)
    lines = [line for line in re.split(r"[/\n]", text) if line.strip()]
    if len(lines) != len(board.pairs):
        raise Unreadable(f"expected {len(board.pairs)} paths, or a grid of {board.rows} by {board.columns} symbols")
    named = {pair: name for name, ends in board.pairs.items() for pair in (ends, ends[::-1])}
    parts: dict[str, list[Path]] = {}
    for (start, end), line in zip(board.pairs.values(), lines, strict=True):
        starts = board.pair_cells if "," in line or board.cell_of_value else frozenset([start])
        found = list(readings_of_one(replace(board.unchained, starts=starts), line, is_hopeless, may_be_a_grid=False))
        if not (joined := [path for path in found if (path[0], path[-1]) in named]):
            raise OffTheGrid(f"the path from {board.name(found[0][0])} to {board.name(found[0][-1])} joins no pair")
        own = [path for path in joined if (path[0], path[-1]) == (start, end)] or joined[:1]
        parts[named[own[0][0], own[0][-1]]] = [it[::-1] if it[0] in board.pair_ends else it for it in own]
    for name in board.pairs.keys() - parts.keys():
        raise OffTheGrid(f"no path joins the pair {name}")
    return _chains(board, [parts[name].__iter__ for name in board.pairs])


def symbols_in(board: Board, text: str) -> dict[int, str] | None:
    """The pair's symbol on each cell that has one. None if the text is not such a grid."""
    if (rows := grid_of_words(board, text)) is None:
        return None
    names = {name.swapcase(): name for name in board.pairs} | {name: name for name in board.pairs}
    shown = {cell: names[word] for cell, word in enumerate(word for row in rows for word in row) if word in names}
    if not any(shown.get(start) == name for name, (start, _) in board.pairs.items()):
        return None
    for cell, word in enumerate(word for row in rows for word in row):
        if cell not in shown and word not in (*BLANKS, BLOCKED, "0", board.symbol(cell)):
            raise Unreadable(f"cell {board.name(cell)} is {quoted(word)}, where a pair's symbol or . was expected")
    return shown


def _through(board: Board, name: str, shown: dict[int, str], is_hopeless: Hopeless) -> Iterator[Path]:
    """Each way to join the pair through just the cells that show its symbol."""
    (start, end), own = board.pairs[name], {cell for cell in shown if shown[cell] == name}
    stack, is_found = [[start]] * (start in own), False
    while stack:
        is_hopeless(path := stack.pop())  # for its look at the clock
        if path[-1] != end:
            stack += [[*path, cell] for cell in board.steps[path[-1]] if cell in own and cell not in path]
        elif len(path) == len(own):
            is_found = True
            yield path
    if not is_found:
        raise OffTheGrid(f"the cells that show {name} are no path from {board.name(start)} to {board.name(end)}")


def _chains(board: Board, ways: list[Callable[..., Iterator[Path]]]) -> Iterator[Path]:
    """As `itertools.product`, but it takes from each only as much as is needed."""
    parts, stack = list[Path](), [ways[0]()]
    while stack:
        del parts[len(stack) - 1 :]
        if (part := next(stack[-1], None)) is None:
            stack.pop()
        elif len(stack) < len(ways):
            parts.append(part)
            stack.append(ways[len(stack)]())
        else:
            yield _chained(board, [*parts, part])


def _chained(board: Board, parts: list[Path]) -> Path:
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
