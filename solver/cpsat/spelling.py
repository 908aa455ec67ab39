"""Encodings of order along the path: leading zeros, and which cell stands at which position."""

from collections.abc import Mapping, Sequence

from ortools.sat.python.cp_model import IntVar, LinearExpr

from gridwalk.models.board import Board, distances
from gridwalk.solver.budget import Budget
from gridwalk.solver.cpsat.model import Expression, PathModel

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


def leading_zeros(model: PathModel) -> dict[int, IntVar]:
    """For each cell that can be one: it is a leading zero."""
    if model.leading_zeros is None:
        leads = model.leading_zeros = {c: model.flag() for c in zeros_from_start(model.board) if c in model.used}
        for cell in model.paced(leads):
            _follows_zeros(model, cell, leads[cell])
    return model.leading_zeros


def _follows_zeros(model: PathModel, cell: int, flag: IntVar) -> None:
    """The flag is true exactly if the cell is on the path with only zeros before it."""
    leads, reasons = leading_zeros(model), [model.first.get(cell, model.false)]
    for before in model.board.steps_into[cell]:
        if before in leads and (arc := model.arcs.get((before, cell))) is not None:
            reasons.append(both(model, arc, leads[before]))
    model.cp.add_exactly_one([*reasons, ~flag])


def both(model: PathModel, a: IntVar, b: IntVar) -> IntVar:
    flag = model.flag()
    model.cp.add_bool_and([a, b]).only_enforce_if(flag)
    model.cp.add_bool_or([~a, ~b, flag])
    return flag


def significant_length(model: PathModel) -> LinearExpr:
    return model.length - LinearExpr.sum(list(leading_zeros(model).values()))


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


def place_first_digit(model: PathModel, cells: set[int]) -> dict[int, IntVar]:
    """For each of the cells, a flag that it is the first significant digit."""
    flags = {cell: model.flag() for cell in cells if cell in model.used}
    for cell in model.paced(flags):
        _follows_zeros(model, cell, flags[cell])
    return flags


def place_layers(model: PathModel, anchor: dict[int, IntVar], layers: Sequence[set[int]]) -> dict[int, IntVar]:
    """The path passes one of the anchor's cells, then one cell of each layer. Returns the last layer's flags."""
    board, cp, here = model.board, model.cp, anchor
    places: dict[int, list[IntVar]] = {cell: [flag] for cell, flag in anchor.items()}
    cp.add_exactly_one(here.values())
    for layer in layers:
        there = {cell: model.flag() for cell in model.paced(layer) if cell in model.used}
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
