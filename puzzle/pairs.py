"""The pairs of a puzzle with several paths: those that the key `pairs` lists, or that its genre's grid shows."""

from gridwalk.models.basics.grid import BLOCKED, Entry
from gridwalk.models.board import Board
from gridwalk.models.genres.look import BLANKS
from gridwalk.puzzle.keys import Keys
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.places import showing


def pairs_of(puzzle: Keys, board: Board) -> list[tuple[str, list[int]]]:
    """Each one's name and its cells, which should be two. A pair without a symbol goes by its number."""
    if not puzzle.pairs:
        return _shown(puzzle, board) if legend_of(puzzle).has_pairs else []
    pairs: list[tuple[str, list[int]]] = []
    for item in puzzle.pairs:
        if isinstance(item, str):
            pairs += showing(board, item).items()
        else:
            pairs.append((str(len(pairs) + 1), list(map(board.index, item))))
    return pairs


def _shown(puzzle: Keys, board: Board) -> list[tuple[str, list[int]]]:
    cells: dict[Entry, list[int]] = {}
    for cell, entry in enumerate(board.written):
        cells.setdefault(entry, []).append(cell)
    others = {BLOCKED, *(symbol for symbol, _ in puzzle.symbols), *legend_of(puzzle).named}
    blanks = {entry for entry in cells if str(entry).strip() in BLANKS} or {0}  # 0 only where nothing else is one
    symbols = [entry for entry in cells if str(entry) not in others and entry not in blanks]
    return [(str(entry), cells[entry]) for entry in sorted(symbols, key=lambda it: (isinstance(it, str), it))]
