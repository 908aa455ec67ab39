"""Deductions over a whole sketch. They answer "no" to most questions before a model is built."""

from collections import defaultdict

from gridwalk.solver.budget import Budget
from gridwalk.solver.cpsat.cover import Cover
from gridwalk.solver.cpsat.graphs import on_some_path
from gridwalk.solver.cpsat.sketch import EXIT, Contradiction, Links, Sketch
from gridwalk.solver.remainders import can_leave, small_congruence


def tighten(sketch: Sketch, near: Links, budget: Budget) -> Links:
    """Applies every deduction until none has news, or raises `Contradiction`.

    Returns edges that stay close to `near` and, on a chessboard, give each needed cell its degree.
    """
    while True:
        budget.check()
        count_cells(sketch)
        sketch.drop(sketch.links.keys() - on_some_path(sketch.links, sketch.head, EXIT))
        if not sketch.is_crowded:
            sketch.drop(sketch.links.keys() - {cell for step in sketch.steps_in_reach() for cell in step})
        if sketch.settle():
            continue
        cover = Cover(sketch, near)
        if sketch.task.board.colours and sketch.is_crowded:
            cover.balance(budget)
            cover.conclude()
        near = cover.edges()
        if not sketch.settle():
            return near


def count_cells(sketch: Sketch) -> None:
    """Counts the cells to be skipped by colour and remainder. A kind of cell that cannot be skipped is needed."""
    board, congruence = sketch.task.board, small_congruence(sketch.task.demands)
    modulus, head = congruence.modulus, sketch.head
    takes = [sketch.left, 0]
    if board.colours:
        takes[board.colours[head]], takes[1 - board.colours[head]] = sketch.left // 2, (sketch.left + 1) // 2
    total = sum(map(board.values.__getitem__, sketch.prefix))
    for cell in sketch.needed - {head, EXIT}:
        takes[sketch.colour(cell)] -= 1
        total += board.values[cell]
    optional: dict[tuple[int, int], list[int]] = defaultdict(list)
    for cell in sketch.links.keys() - sketch.needed:
        optional[sketch.colour(cell), board.values[cell] % modulus].append(cell)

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
            sketch.need(cells)
