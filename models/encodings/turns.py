"""Where the path turns."""

from itertools import combinations, permutations

from gridwalk.models.encodings.model import Flag, Flags, PathModel

_MOST_PAIRED = 4


def turn_flags(model: PathModel) -> Flags:
    """For each cell: the path turns there."""
    return model.once("turns", lambda: {cell: _turn_at(model, cell) for cell in model.paced(model.used)})


def _turn_at(model: PathModel, cell: int) -> Flag:
    """A used cell is an end, is crossed straight, or is a turn."""
    board = model.board
    cp = model.cp
    arcs = model.arcs
    used = model.used[cell]
    edges = {other: model.edges[cell, other] for other in board.links[cell] if (cell, other) in model.edges}
    ends = [flags[cell] for flags in (model.first, model.last) if cell in flags]
    crossings = [(a, b) for a, b in permutations(edges, 2) if (a, cell) in arcs and (cell, b) in arcs]
    ahead = [(a, b) for a, b in crossings if not board.is_turn(a, cell, b)]
    is_alike_either_way = all((b, a) in ahead or (b, a) not in crossings for a, b in ahead)
    if len(edges) == 2 and not ends and is_alike_either_way:
        return model.false if ahead else used
    is_end = model.any_of(ends) if len(ends) == 2 else next(iter(ends), model.false)
    lines = [(a, b) for a, b in combinations(edges, 2) if (a, b) in ahead or (b, a) in ahead]
    turn = model.flag("turn", cell)
    corners = None
    if not is_alike_either_way:
        straight = [model.both(arcs[a, cell], arcs[cell, b]) for a, b in ahead]
    elif len(edges) > _MOST_PAIRED:
        straight = [model.both(edges[a], edges[b]) for a, b in lines]
    else:
        # A boolean for each way through the cell. It says no more than the above, but its LP is far tighter.
        through = {(a, b): model.flag("through", a, cell, b) for a, b in combinations(edges, 2)}
        for other, edge in edges.items():
            ways = [flag for pair, flag in through.items() if other in pair]
            cp.add_exactly_one([*ways, ~edge, *([model.both(edge, is_end)] if ends else [])])
        corners = [flag for pair, flag in through.items() if pair not in lines]
        straight = [through[pair] for pair in lines]
    cp.add_exactly_one([turn, *straight, is_end, ~used])
    if corners is not None:  # last, as the order of the constraints steers CP-SAT's search
        cp.add_exactly_one([*corners, ~turn])
    return turn
