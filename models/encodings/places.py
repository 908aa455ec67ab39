"""Which cell stands at which place in a stretch of the path: a layer of booleans for each place."""

from collections.abc import Callable, Sequence

from gridwalk.models.board import Board
from gridwalk.models.encodings.model import Flag, Flags, PathModel

Layers = list[set[int]]
"""For each place in a stretch of the path, the cells that may stand there."""


def narrowed(board: Board, layers: Layers, check_clock: Callable[[], None]) -> Layers:
    """The layers without the cells that no step reaches or leaves, or that another place has for certain."""
    layers = [set(layer) for layer in layers]
    while True:
        size = sum(map(len, layers))
        certain = set().union(*(layer for layer in layers if len(layer) == 1))
        for layer in layers:
            if len(layer) > 1:
                layer -= certain
        for order, steps in ((layers, board.steps), (layers[::-1], board.steps_into)):
            for index in range(1, len(order)):
                check_clock()
                order[index] &= {b for a in order[index - 1] for b in steps[a]}
        if size == sum(map(len, layers)):
            return layers


def follow(model: PathModel, flags: Flags, *sources: Flags, or_start: bool = False) -> None:
    """Each flag is true exactly if the path enters its cell from a cell that is flagged in a source."""
    for cell in model.paced(flags):
        reasons = [model.first[cell]] if or_start and cell in model.first else []
        for before in model.board.steps_into[cell]:
            if (arc := model.arcs.get((before, cell))) is not None:
                reasons += [model.both(arc, source[before]) for source in sources if before in source]
        model.cp.add_exactly_one([*reasons, ~flags[cell]])


def precede(model: PathModel, later: Flags) -> Flags:
    """For each cell: the path steps from it to a cell that is flagged."""
    earlier = model.flags("before", {a for b in later for a in model.board.steps_into[b]})
    for a, flag in model.paced(earlier.items()):
        steps = [b for b in model.board.steps[a] if b in later and (a, b) in model.arcs]
        model.cp.add_exactly_one([*(model.both(model.arcs[a, b], later[b]) for b in steps), ~flag])
    return earlier


def place_layers(model: PathModel, anchor: Flags, layers: Sequence[set[int]]) -> list[Flags]:
    """The path passes one of the anchor's cells, then one cell of each layer. Returns the flags of each layer."""
    flags = follow_layers(model, anchor, layers)
    one_place_each(model, [anchor, *flags])
    return flags


def follow_layers(model: PathModel, anchor: Flags, layers: Sequence[set[int]], first_place: int = 2) -> list[Flags]:
    board = model.board
    cp = model.cp
    here = anchor
    flags: list[Flags] = []
    cp.add_exactly_one(here.values())
    for place, layer in enumerate(layers, first_place):
        there = model.flags(f"at_place_{place}", layer)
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
        flags.append(there)
        here = there
    return flags


def one_place_each(model: PathModel, layers: Sequence[Flags]) -> None:
    for cell, flags in by_cell(layers).items():
        model.cp.add_at_most_one([*flags, ~model.used[cell]])


def by_cell(layers: Sequence[Flags]) -> dict[int, list[Flag]]:
    places: dict[int, list[Flag]] = {}
    for layer in layers:
        for cell, flag in layer.items():
            places.setdefault(cell, []).append(flag)
    return places
