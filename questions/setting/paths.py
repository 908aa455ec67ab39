"""Random winding paths and loops on an empty board, made by many small changes to a plain one."""

from collections.abc import Callable
from random import Random

from gridwalk.models.board import Board, Path
from gridwalk.solver.control.budget import Budget

_CHANGES_A_CELL = 20
_CHANCE_OF_A_LOSS = 0.03
_FULLEST = 0.85


def random_path(board: Board, rng: Random, clue_count: Callable[[Path], int], budget: Budget) -> Path:
    return _loop(board, rng, clue_count, budget) if board.closed else _covering_path(board, rng, budget)


def _covering_path(board: Board, rng: Random, budget: Budget) -> Path:
    """From a zigzag: an end steps onto a cell of the path, and the stretch that it closes off is walked backwards."""
    rows = [range(first, first + board.columns) for first in range(0, len(board.cells), board.columns)]
    rows[1::2] = [row[::-1] for row in rows[1::2]]
    path = [cell for row in rows for cell in row]
    for _ in range(5 * _CHANGES_A_CELL * len(path)):
        budget.check()
        if rng.random() < 0.5:
            path.reverse()
        after = path.index(rng.choice(board.steps[path[-1]])) + 1
        path[after:] = path[: after - 1 : -1]
    return tuple(path)


def _loop(board: Board, rng: Random, clue_count: Callable[[Path], int], budget: Budget) -> Path:
    """From a small square, the loop is pushed across one square at a time. It likes to be long and to have clues."""
    corners = [board.index((r, c)) for r in range(1, board.rows) for c in range(1, board.columns)]
    squares = [(cell, cell + 1, cell + 1 + board.columns, cell + board.columns) for cell in corners]

    is_always_full = all(clue_count(square) == len(squares) for square in (squares[0], squares[-1]))

    def worth(loop: Path) -> float:
        return (0 if is_always_full else clue_count(loop)) + 0.5 * min(len(loop), _FULLEST * len(board.cells))

    loop: Path = rng.choice(squares)
    best = worth(loop)
    for _ in range(2 * _CHANGES_A_CELL * len(squares)):
        budget.check()
        pushed = _pushed(loop, rng.choice(squares))
        if pushed and rng.random() < _CHANCE_OF_A_LOSS ** (best - (new := worth(pushed))):
            loop, best = pushed, new
    return loop


def _pushed(loop: Path, square: Path) -> Path | None:
    """The loop runs along some sides of the square, and now takes the others. None if it would touch itself."""
    shared = [cell for cell in square if cell in loop]
    if len(shared) < 2 or len(shared) == len(loop):
        return None
    for first in map(loop.index, shared):
        turned = (*loop[first:], *loop[:first])
        for way in (square, square[::-1]):
            round_it = (*way[way.index(turned[0]) :], *way[: way.index(turned[0])])
            if turned[: len(shared)] == round_it[: len(shared)]:
                return (turned[0], *round_it[: len(shared) - 1 : -1], *turned[len(shared) - 1 :])
    return None
