"""Integers that are handed along the path from cell to cell."""

from collections.abc import Mapping

from gridwalk.models.encodings.model import Expression, Flags, PathModel, negated


def carry(model: PathModel, before: Mapping[int, Expression], after: Mapping[int, Expression]) -> None:
    """A cell's `before` is its predecessor's `after`, and 0 where it has none. A loop begins on its lowest cell.

    Cells without a `before` are the caller's to bridge.
    """
    cp = model.cp
    first = beginnings(model)
    for (a, b), arc in model.paced(model.arcs.items()):
        if a in before and b in before:
            cp.add(before[b] == after[a]).only_enforce_if([arc, ~first[b]] if model.board.closed else arc)
    for cell, flag in first.items():
        cp.add(before[cell] == 0).only_enforce_if(flag)
    for cell in model.paced(before):
        cp.add(before[cell] == 0).only_enforce_if(~model.used[cell])


def positions(model: PathModel) -> Mapping[int, Expression]:
    """For each cell: its step number, from 1, or 0 if it is not used."""

    def make() -> Mapping[int, Expression]:
        before = {cell: model.integer(0, len(model.used) - 1, "cells_before", cell) for cell in model.used}
        position = {cell: model.integer(0, len(model.used), "position", cell) for cell in model.used}
        for cell in model.paced(model.used):
            model.cp.add(position[cell] == before[cell] + model.used[cell])
        carry(model, before, position)
        return position

    return model.once("positions", make)


def beginnings(model: PathModel) -> Flags:
    def lowest_used() -> Flags:
        lowest = {}
        none_yet = model.true
        for cell in model.paced(sorted(model.used)):
            lowest[cell] = model.both(none_yet, model.used[cell])
            none_yet = model.both(none_yet, negated(model.used[cell]))
        return lowest

    return model.once("lowest", lowest_used) if model.board.closed else model.first
