"""In a number puzzle, the plainest step: the next number has only one cell to go to."""

from collections.abc import Iterator, Mapping
from itertools import pairwise

from gridwalk.models.board import Board
from gridwalk.models.encodings.model import Reason
from gridwalk.models.encodings.places import narrowed
from gridwalk.models.rules.takes import Fact


def only_cells(board: Board, numbers: Mapping[int, int], last: int) -> Iterator[tuple[int, Fact, Reason]]:
    """Each with the number of missing numbers that one must look ahead to see it. All up to `last` are needed."""
    cell_of, free = {number: cell for cell, number in numbers.items()}, set(board.cells).difference(numbers)

    def named(number: int) -> str:
        return f"the {number} at {board.name(cell_of[number])}"

    for number, cell in cell_of.items():
        for more, beside in ((1, board.steps[cell]), (-1, board.steps_into[cell])):
            options = free.intersection(beside)
            if number + more not in cell_of and 0 < number + more <= last and len(options) == 1:
                a, b = (cell, min(options))[::more]
                step = Fact(a, b, is_directed=True)
                yield 0, step, Reason(f"it is the only free cell beside {named(number)}", (cell,))
    for low, high in pairwise(sorted(cell_of)):
        a, b, gap = cell_of[low], cell_of[high], high - low - 1
        layers = narrowed(board, [{a}, *[free] * gap, {b}], lambda: None) if gap else [set(), set()]
        words = f"no other free cell leaves a way from {named(low)} to {named(high)}"
        reason = Reason(
            f"it is the only free cell beside both {named(low)} and {named(high)}" if gap == 1 else words, (a, b)
        )
        if len(layers[1]) == 1:
            yield gap, Fact(a, min(layers[1]), is_directed=True), reason
        if len(layers[-2]) == 1:
            yield gap, Fact(min(layers[-2]), b, is_directed=True), reason
