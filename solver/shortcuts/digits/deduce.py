"""Deductions over a whole partial path. They answer "no" to most questions before a model is built."""

from collections import defaultdict
from contextlib import suppress

from gridwalk.models.basics.graphs import on_some_path
from gridwalk.models.residues import by_colour, can_leave, joint_residues
from gridwalk.models.task import Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.shortcuts.digits.matching import BMatching, edges_near
from gridwalk.solver.shortcuts.digits.partial_path import EXIT, Contradiction, Links, PartialPath


def tighten(partial: PartialPath, near: Links, budget: Budget) -> Links:
    """Applies every deduction until none has news, or raises `Contradiction`.

    Returns edges that stay close to `near` and, on a chessboard, give each needed cell its degree.
    """
    while True:
        budget.check(8 * len(partial.links))
        count_cells(partial)
        partial.drop(partial.links.keys() - on_some_path(partial.links, partial.head, EXIT))
        if not partial.is_crowded:
            partial.drop(partial.links.keys() - {cell for step in partial.steps_in_reach() for cell in step})
        if partial.settle():
            continue
        matching = BMatching(partial, edges_near(partial, near))
        if partial.task.board.colours and partial.is_crowded:
            matching.balance(budget)
            matching.filter_edges()
        near = matching.edges()
        if not partial.settle():
            return near


def count_cells(partial: PartialPath) -> None:
    """Counts the cells to be skipped by colour and remainder. A kind of cell that cannot be skipped is needed."""
    board, head = partial.task.board, partial.head
    weights, modulus, remainder = joint_residues(partial.task)
    takes = by_colour(partial.left, head, board.colours)
    total = sum(map(weights.__getitem__, partial.prefix))
    for cell in partial.needed - {head, EXIT}:
        takes[partial.colour(cell)] -= 1
        total += weights[cell]
    optional: dict[tuple[int, int], list[int]] = defaultdict(list)
    for cell in partial.links.keys() - partial.needed:
        optional[partial.colour(cell), weights[cell]].append(cell)

    def possible(skipped: tuple[int, int] | None = None) -> bool:
        counts = [[0] * modulus for _ in takes]
        for (colour, left), cells in optional.items():
            counts[colour][left] = len(cells) - (skipped == (colour, left))
        stocks = map(tuple, counts)
        return can_leave((remainder - total) % modulus, tuple(zip(stocks, takes, strict=True)))

    if not possible():
        raise Contradiction
    for kind, cells in optional.items():
        if not possible(skipped=kind):
            partial.need(cells)


def longest_from(task: Task, start: int) -> int:
    """Counting cells often shows that a path must leave out one or two."""
    for length in range(task.demands.longest, task.demands.longest - 3, -1):
        with suppress(Contradiction):
            count_cells(PartialPath(task, (start,), max(0, length - 1)))
            return length
    return task.demands.longest - 3


def choose_skips(partial: PartialPath, edges: Links, budget: Budget) -> tuple[PartialPath, Links]:
    """A guess at the cells to skip. A matching may give a cell one edge, or skip a wrong remainder, so each is tried.

    Until the first guess holds, a refuted skip is a fact about the partial path itself, and `Contradiction` a proof.
    """
    current = partial
    while short := [cell for cell in current.links.keys() - current.needed if len(edges[cell]) < 2]:
        cell = min(short, key=lambda cell: len(edges[cell]))
        with suppress(Contradiction):
            trial = current.copy()
            trial.drop([cell])
            current = trial
            edges = tighten(trial, edges, budget)
            continue
        trial = current if current is partial else current.copy()
        try:
            trial.need([cell])
            current = trial
            edges = tighten(trial, edges, budget)
        except Contradiction:
            if current is partial:
                raise
            break
    return current, edges
