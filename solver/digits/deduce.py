"""Deductions over a whole partial path. They answer "no" to most questions before a model is built."""

from collections import defaultdict

from gridwalk.solver.budget import Budget
from gridwalk.solver.digits.cover import Cover
from gridwalk.solver.digits.graphs import on_some_path
from gridwalk.solver.digits.partial_path import EXIT, Contradiction, Links, PartialPath
from gridwalk.solver.remainders import can_leave, small_congruence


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
        cover = Cover(partial, near)
        if partial.task.board.colours and partial.is_crowded:
            cover.balance(budget)
            cover.conclude()
        near = cover.edges()
        if not partial.settle():
            return near


def count_cells(partial: PartialPath) -> None:
    """Counts the cells to be skipped by colour and remainder. A kind of cell that cannot be skipped is needed."""
    board, congruence = partial.task.board, small_congruence(partial.task.demands)
    modulus, head = congruence.modulus, partial.head
    takes = [partial.left, 0]
    if board.colours:
        takes[board.colours[head]], takes[1 - board.colours[head]] = partial.left // 2, (partial.left + 1) // 2
    total = sum(map(board.values.__getitem__, partial.prefix))
    for cell in partial.needed - {head, EXIT}:
        takes[partial.colour(cell)] -= 1
        total += board.values[cell]
    optional: dict[tuple[int, int], list[int]] = defaultdict(list)
    for cell in partial.links.keys() - partial.needed:
        optional[partial.colour(cell), board.values[cell] % modulus].append(cell)

    def possible(skipped: tuple[int, int] | None = None) -> bool:
        stocks = [
            tuple(len(optional.get((colour, left), ())) - (skipped == (colour, left)) for left in range(modulus))
            for colour in (0, 1)
        ]
        return can_leave((congruence.remainder - total) % modulus, tuple(zip(stocks, takes, strict=True)))

    if not possible():
        raise Contradiction
    for kind, cells in optional.items():
        if not possible(skipped=kind):
            partial.need(cells)
