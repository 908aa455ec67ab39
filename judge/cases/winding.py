"""A random path that wanders far, for making cases."""

from random import Random

from gridwalk.models.board import Board, Path


def winding_path(board: Board, rng: Random) -> Path:
    """From a start to an end, by a depth-first walk that never runs beside itself. Empty if it finds none."""
    if not board.starts:
        return ()
    path = [rng.choice(sorted(board.starts))]
    on_path, tried = set(path), set(path)
    goal = rng.choice(sorted(board.ends)) if board.ends else None
    while path and path[-1] != goal:
        steps = [cell for cell in board.steps[path[-1]] if cell not in tried]
        steps = [cell for cell in steps if on_path.intersection(board.steps_into[cell]) == {path[-1]}]
        if steps:
            path.append(goal if goal in steps else rng.choice(steps))
            on_path.add(path[-1])
            tried.add(path[-1])
        else:
            on_path.remove(path.pop())
    return tuple(path)
