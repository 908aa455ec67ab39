"""Colours of cells: the chessboard's, and those that tell the parts of a solution apart."""

from collections.abc import Collection, Sequence

from gridwalk.models.encodings.model import Expression, Flags, PathModel


def count_colours(model: PathModel) -> None:
    """Where every step changes chessboard colour, the two colours' counts can differ only by the path's ends.

    This follows from the circuit, but CP-SAT is slow to see it.
    """
    if colours := model.board.colours:
        surplus = 0 if model.board.closed else dark_ends(model, colours) - 1
        model.cp.add(2 * model.total(colours.__getitem__) - model.length == surplus)


def colour_parts(model: PathModel, parts: int, cells: Collection[int]) -> list[Flags]:
    """Each of these cells that is used has the colour of one part, and a step between two of them keeps it."""
    colours = [model.flags(f"colour_{number}", cells) for number in range(1, parts + 1)]
    for cell in model.paced(cells):
        model.cp.add_exactly_one([*(colour[cell] for colour in colours), ~model.used[cell]])
    for a, b in model.paced({(min(step), max(step)) for step in model.steps}):
        if a in cells and b in cells:
            for colour in colours:
                model.cp.add_bool_or([~model.edges[a, b], ~colour[a], colour[b]])
                model.cp.add_bool_or([~model.edges[a, b], colour[a], ~colour[b]])
    return colours


def dark_ends(model: PathModel, colours: Sequence[int]) -> Expression:
    """How many of the path's two ends have the colour 1."""
    return model.count(flag for ends in (model.first, model.last) for cell, flag in ends.items() if colours[cell])
