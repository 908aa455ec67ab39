"""Where every step changes chessboard colour, the two colours' counts can differ only by the path's ends."""

from collections.abc import Sequence

from gridwalk.models.encodings.model import Expression, PathModel


def count_colours(model: PathModel) -> None:
    """This follows from the circuit, but CP-SAT is slow to see it."""
    if colours := model.board.colours:
        surplus = 0 if model.board.closed else dark_ends(model, colours) - 1
        model.cp.add(2 * model.total(colours.__getitem__) - model.length == surplus)


def dark_ends(model: PathModel, colours: Sequence[int]) -> Expression:
    """How many of the path's two ends have the colour 1."""
    return model.count(flag for ends in (model.first, model.last) for cell, flag in ends.items() if colours[cell])
