"""Encodings of order along the path: leading zeros, and which cell stands at which position."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby

from ortools.sat.python.cp_model import IntVar, LinearExpr

from gridwalk.models.board import Board, distances
from gridwalk.solver.budget import Budget
from gridwalk.solver.cpsat.model import Expression, PathModel

LONG_RUN = 6
SLACK = 2

Flags = dict[int, IntVar]
Layers = list[set[int]]
"""For each position in a stretch of the path, the cells that may stand there."""


def carry(model: PathModel, before: Mapping[int, Expression], after: Mapping[int, Expression]) -> None:
    """Hands a value along the path: a cell's `before` is its predecessor's `after`, and 0 where it has none."""
    for a, b, arc in model.each_arc():
        model.cp.add(before[b] == after[a]).only_enforce_if(arc)
    for cell, first in model.first.items():
        model.cp.add(before[cell] == 0).only_enforce_if(first)
    for cell in model.paced(model.used):
        model.cp.add(before[cell] == 0).only_enforce_if(~model.used[cell])


def zeros_from_start(board: Board) -> set[int]:
    """The cells that can be leading zeros."""
    zero_steps = [[b for b in steps if board.values[b] == 0] for steps in board.steps]
    return set(distances((cell for cell in board.starts if board.values[cell] == 0), zero_steps))


def first_digits(board: Board) -> set[int]:
    """The cells that can be the first significant digit."""
    reached = board.starts.union(*(board.steps[cell] for cell in zeros_from_start(board)))
    return {cell for cell in reached if board.values[cell]}


def leading_zeros(model: PathModel) -> Flags:
    """For each cell that can be one: it is a leading zero."""
    if model.leading_zeros is None:
        model.leading_zeros = _flags(model, zeros_from_start(model.board))
        _follow(model, model.leading_zeros, model.leading_zeros, or_start=True)
    return model.leading_zeros


def _flags(model: PathModel, cells: Iterable[int]) -> Flags:
    return {cell: model.flag() for cell in model.paced(cells) if cell in model.used}


def _follow(model: PathModel, flags: Flags, *sources: Flags, or_start: bool = False) -> None:
    """Each flag is true exactly if the path enters its cell from a cell that is flagged in a source."""
    for cell in model.paced(flags):
        reasons = [model.first[cell]] if or_start and cell in model.first else []
        for before in model.board.steps_into[cell]:
            if (arc := model.arcs.get((before, cell))) is not None:
                reasons += [both(model, arc, source[before]) for source in sources if before in source]
        model.cp.add_exactly_one([*reasons, ~flags[cell]])


def both(model: PathModel, a: IntVar, b: IntVar) -> IntVar:
    flag = model.flag()
    model.cp.add_bool_and([a, b]).only_enforce_if(flag)
    model.cp.add_bool_or([~a, ~b, flag])
    return flag


def significant_length(model: PathModel) -> LinearExpr:
    length = model.length - LinearExpr.sum(list(leading_zeros(model).values()))
    # Without a digit above 0 nothing is significant. CP-SAT would see that only by trying every path.
    model.cp.add(length <= len(model.used) * model.total(lambda cell: int(model.board.values[cell] > 0)))
    return length


def narrowed(board: Board, layers: Layers, budget: Budget) -> Layers:
    """The layers without the cells that no step reaches or leaves, or that another position has for certain."""
    layers = [set(layer) for layer in layers]
    while True:
        size = sum(map(len, layers))
        certain = set().union(*(layer for layer in layers if len(layer) == 1))
        for layer in layers:
            if len(layer) > 1:
                layer -= certain
        for order, steps in ((layers, board.steps), (layers[::-1], board.steps_into)):
            for index in range(1, len(order)):
                budget.check()
                order[index] &= {b for a in order[index - 1] for b in steps[a]}
        if size == sum(map(len, layers)):
            return layers


def place_digits(model: PathModel, layers: Layers) -> Flags:
    """The significant digits begin with one cell of each layer. Every layer but the last holds a single digit.

    Returns the last layer's flags, or none if it only continues a long run. If it holds several digits, it must
    not follow a long run.
    """
    here = _flags(model, layers[0])
    _follow(model, here, leading_zeros(model), or_start=True)
    digits = [{model.board.values[cell] for cell in layer} for layer in layers]
    placed = 1
    for _, run in groupby(range(len(layers)), digits.__getitem__):
        first, *rest = run
        if len(rest) + 1 >= LONG_RUN and _is_slack(layers[first : first + len(rest) + 1]):
            here = place_layers(model, here, layers[placed : first + 1])
            after = rest[-1] + 1
            inside, here = place_run(
                model, here, set().union(*layers[first + 1 : after]), set().union(*layers[after:][:1])
            )
            length = LinearExpr.sum(list(inside.values()))
            if after == len(layers):
                model.cp.add(length >= len(rest))  # the run may go on beyond the layers
                return {}
            model.cp.add(length == len(rest))
            placed = after + 1
    return place_layers(model, here, layers[placed:])


def _is_slack(run: Layers) -> bool:
    """Could a cell stand at many places in the run? Not if the run is nearly a shortest way."""
    return sum(map(len, run)) > SLACK * len(set().union(*run))


def place_run(model: PathModel, anchor: Flags, alike: set[int], others: set[int]) -> tuple[Flags, Flags]:
    """Flags for the cells of `alike` that follow the anchor without a break, and for the one of `others` after them.

    Unlike a layer, such a flag does not say how far along its cell is. So what CP-SAT learns about one place in
    the run holds for them all, and a run of 50 zeros is no longer 50 separate proofs.
    """
    inside, beyond = _flags(model, alike), _flags(model, others)
    _follow(model, inside | beyond, anchor, inside)
    return inside, beyond


def place_layers(model: PathModel, anchor: Flags, layers: Sequence[set[int]]) -> Flags:
    """The path passes one of the anchor's cells, then one cell of each layer. Returns the last layer's flags."""
    board, cp, here = model.board, model.cp, anchor
    places: dict[int, list[IntVar]] = {cell: [flag] for cell, flag in anchor.items()}
    cp.add_exactly_one(here.values())
    for layer in layers:
        there = _flags(model, layer)
        cp.add_exactly_one(there.values())
        for a in model.paced(here):
            onward = []
            for b in board.steps[a]:
                if (arc := model.arcs.get((a, b))) is None:
                    continue
                cp.add_bool_or([~here[a], ~arc, there.get(b, model.false)])
                if b in there:
                    cp.add_bool_or([~here[a], ~there[b], arc])
                    onward.append(there[b])
            cp.add_bool_or([~here[a], *onward])
        for b, flag in there.items():
            cp.add_bool_or([~flag, *(here[a] for a in board.steps_into[b] if a in here)])
            places.setdefault(b, []).append(flag)
        here = there
    for cell, flags in places.items():
        cp.add_at_most_one([*flags, ~model.used[cell]])
    return here
