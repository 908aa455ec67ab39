"""The digits of the spelled number: its leading zeros, and which cells spell the rest."""

from itertools import groupby

from gridwalk.models.basics.graphs import distances
from gridwalk.models.board import Board
from gridwalk.models.encodings.model import Expression, Flags, PathModel
from gridwalk.models.encodings.places import Layers, follow, place_layers

LONG_RUN = 6
SLACK = 10


def zeros_from_start(board: Board) -> set[int]:
    """The cells that can be leading zeros."""

    def find() -> set[int]:
        zero_steps = [[b for b in steps if board.values[b] == 0] for steps in board.steps]
        return set(distances((cell for cell in board.starts if board.values[cell] == 0), zero_steps))

    return board.cached("leading zeros", find)


def first_digits(board: Board) -> set[int]:
    """The cells that can be the first significant digit."""
    reached = board.starts | board.steps_from(zeros_from_start(board))
    return {cell for cell in reached if board.values[cell]}


def leading_zeros(model: PathModel) -> Flags:
    """A cell is a leading zero if it holds 0, and is first or follows a leading zero."""

    def make() -> Flags:
        flags = model.flags("leading_zero", zeros_from_start(model.board))
        follow(model, flags, flags, or_start=True)
        return flags

    return model.once("leading zeros", make)


def significant_length(model: PathModel) -> Expression:
    length = model.length - model.count(leading_zeros(model).values())
    # Without a digit above 0 nothing is significant. CP-SAT would see that only by trying every path.
    model.cp.add(length <= len(model.used) * model.total(lambda cell: int(model.board.values[cell] > 0)))
    return length


def place_first_digit(model: PathModel, cells: set[int]) -> Flags:
    flags = model.flags("first_digit", cells)
    follow(model, flags, leading_zeros(model), or_start=True)
    return flags


def place_digits(model: PathModel, layers: Layers) -> list[Flags]:
    """The significant digits begin with one cell of each layer. Every layer but the last holds a single digit.

    Returns flags for all those cells. The last are the last layer's, or none if it only continues a long run. If it
    holds several digits, it must not follow a long run.
    """
    flags = [place_first_digit(model, layers[0])]
    placed = 1
    digits = [{model.board.values[cell] for cell in layer} for layer in layers]
    for _, run in groupby(range(len(layers)), digits.__getitem__):
        first, *rest = run
        after = first + len(rest) + 1
        if len(rest) + 1 >= LONG_RUN and _is_slack(layers[first:after]):
            flags += place_layers(model, flags[-1], layers[placed : first + 1])
            alike = set().union(*layers[first + 1 : after])
            others = layers[after] if after < len(layers) else set()
            flags += place_run(model, flags[-1], alike, others)
            if after == len(layers):
                model.cp.add(model.count(flags[-2].values()) >= len(rest))  # the run may go on beyond the layers
                return flags
            model.cp.add(model.count(flags[-2].values()) == len(rest))
            placed = after + 1
    return flags + place_layers(model, flags[-1], layers[placed:])


def _is_slack(run: Layers) -> bool:
    """Could a cell stand at many places in the run? Not if the run is nearly a shortest way."""
    return sum(map(len, run)) > SLACK * len(set().union(*run))


def place_run(model: PathModel, anchor: Flags, alike: set[int], others: set[int]) -> tuple[Flags, Flags]:
    """Flags for the cells of `alike` that follow the anchor without a break, and for the one of `others` after them.

    Unlike a layer, such a flag does not say how far along its cell is. So what CP-SAT learns about one place in
    the run holds for them all, and a run of 50 zeros is no longer 50 separate proofs.
    """
    inside, beyond = model.flags("in_run", alike), model.flags("after_run", others)
    follow(model, inside | beyond, anchor, inside)
    return inside, beyond
