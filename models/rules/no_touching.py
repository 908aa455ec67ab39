"""The path does not touch itself, or the cells that it leaves out do not touch each other."""

from collections.abc import Iterator
from dataclasses import dataclass

from gridwalk.models.board import Board, Path, Step
from gridwalk.models.encodings.model import PathModel
from gridwalk.models.rules.rule import Rule

_SIDES = ((0, 1), (1, 0))
_CORNERS = ((1, 1), (1, -1))


@dataclass(frozen=True)
class NoTouching(Rule):
    """Two cells of the path share a side only if consecutive, and a corner only if two steps apart."""

    def fault(self, board: Board, path: Path) -> str | None:
        place = {cell: step for step, cell in enumerate(path)}
        for moves, steps, where in ((_SIDES, 1, "side"), (_CORNERS, 2, "corner")):
            for a, b in _pairs(board, moves):
                if a in place and b in place and abs(place[a] - place[b]) != steps:
                    return f"it touches itself at the {where} between cells {board.name(a)} and {board.name(b)}"
        return None

    def encode(self, model: PathModel) -> None:
        board, used = model.board, model.used
        model.because("the snake does not touch itself, even at a corner")
        for a, b in model.paced(_pairs(board, _SIDES)):
            if a in used and b in used:
                model.cp.add_bool_or([~used[a], ~used[b], model.edges.get((a, b), model.false)])
        for a, b in model.paced(_pairs(board, _CORNERS)):
            if a in used and b in used:  # by the rule for sides, a cell beside both then joins them
                between = [used.get(cell, model.false) for cell in (a + board.columns, b - board.columns)]
                model.cp.add_bool_or([~used[a], ~used[b], *between])

    def blocks(self, board: Board, path: Path) -> bool:
        row, column = board.cell(path[-1])
        return any(max(abs(r - row), abs(c - column)) == 1 for r, c in board.cells_along(path[:-3]))


@dataclass(frozen=True)
class ShadedApart(Rule):
    """No two open cells that are off the path share a side."""

    def fault(self, board: Board, path: Path) -> str | None:
        on_path = set(path)
        for a, b in _pairs(board, _SIDES):
            if a not in on_path and b not in on_path:
                return f"the shaded cells {board.name(a)} and {board.name(b)} are side by side"
        return None

    def encode(self, model: PathModel) -> None:
        for pair in model.paced(_pairs(model.board, _SIDES)):
            model.because("{} and {} cannot both be shaded".format(*map(model.board.name, pair)), *pair)
            model.cp.add_bool_or([model.used.get(cell, model.false) for cell in pair])


def _pairs(board: Board, moves: tuple[Step, ...]) -> Iterator[Step]:
    """The open cells that lie one of these moves apart, whether or not a step joins them."""
    is_open = set(board.whole.cells)
    for a in board.whole.cells:
        row, column = board.cell(a)
        for down, right in moves:
            b = board.at(row + down, column + right)
            if b is not None and b in is_open:
                yield a, b
