"""The cells that a key names: by row and column, by the symbol that they show, or by a word such as `left`."""

from collections.abc import Iterable, Sequence
from itertools import chain, compress, count
from typing import get_args

from gridwalk.models.basics.grid import Cell, Entry
from gridwalk.models.board import Board
from gridwalk.puzzle.text.symbols import symbols_named
from gridwalk.puzzle.text.values import Place


def showing(board: Board, item: str) -> dict[str, list[int]]:
    """For the symbol, or each of the range that shows at all: its cells."""
    present = {str(entry): entry for entry in board.whole.cached("entries", lambda: set(board.written))}
    found: dict[Entry, list[int]] = {present[symbol]: [] for symbol in symbols_named(item) if symbol in present}
    if found:
        for cell in compress(count(), map(found.__contains__, board.written)):
            found[board.written[cell]].append(cell)
    return {str(entry): cells for entry, cells in found.items()}


def find(board: Board, items: Iterable[Cell | str]) -> tuple[int, ...]:
    found: list[int] = []
    for item in items:
        found += chain(*showing(board, item).values()) if isinstance(item, str) else [board.index(item)]
    return tuple(found)


def joined_by(board: Board, portals: Iterable[tuple[Cell, Cell] | str]) -> list[list[int]]:
    """The cells of each portal: a pair, or all that show one symbol."""
    groups: list[list[int]] = []
    for item in portals:
        groups += showing(board, item).values() if isinstance(item, str) else [board.path_of(item)]
    return [cells for cells in groups if len(cells) > 1]


def ends_at(board: Board, where: str | Iterable[Cell | str]) -> Iterable[int]:
    """The cells that `start` or `end` names, blocked ones too."""
    found: list[int] = []
    for item in [where] if isinstance(where, str) else where:
        is_a_side = isinstance(where, str) or (item in get_args(Place) and not find(board, [item]))
        found += _on_the_side(board, str(item)) if is_a_side else find(board, [item])
    return found


def _on_the_side(board: Board, side: str) -> list[int]:
    def lines(count: int, first: str, last: str) -> Sequence[int]:
        if first in side:
            return [0]
        return [count - 1] if last in side else range(count)

    rows, columns = lines(board.rows, "top", "bottom"), lines(board.columns, "left", "right")
    return [r * board.columns + c for r in rows for c in columns]
