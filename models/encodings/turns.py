"""Where the path turns."""

from itertools import combinations

from gridwalk.models.encodings.model import Flag, Flags, PathModel

_MOST_PAIRED = 4


def turn_flags(model: PathModel) -> Flags:
    """For each cell: the path turns there."""
    return model.once("turns", lambda: {cell: _turn_at(model, cell) for cell in model.paced(model.used)})


def _turn_at(model: PathModel, cell: int) -> Flag:
    board, cp, used = model.board, model.cp, model.used[cell]
    edges = {other: model.edges[cell, other] for other in board.links[cell] if (cell, other) in model.edges}
    ends = [flags[cell] for flags in (model.first, model.last) if cell in flags]
    if len(edges) == 2 and not ends:
        before, after = edges
        return used if board.is_turn(before, cell, after) else model.false
    is_end = model.any_of(ends) if len(ends) == 2 else ends[0] if ends else model.false
    pairs, turn = list(combinations(edges, 2)), model.flag("turn", cell)
    if len(edges) > _MOST_PAIRED:
        through = {(a, b): model.both(edges[a], edges[b]) for a, b in pairs if not board.is_turn(a, cell, b)}
    else:
        # A boolean for each way through the cell. It says no more than the above, but its LP is far tighter.
        through = {(a, b): model.flag("through", a, cell, b) for a, b in pairs}
        for other, edge in edges.items():
            ways = [flag for pair, flag in through.items() if other in pair]
            cp.add_exactly_one([*ways, ~edge, *([model.both(edge, is_end)] if ends else [])])
    straight = [flag for (a, b), flag in through.items() if not board.is_turn(a, cell, b)]
    cp.add_exactly_one([turn, *straight, is_end, ~used])
    if len(edges) <= _MOST_PAIRED:
        cp.add_exactly_one([*(flag for (a, b), flag in through.items() if board.is_turn(a, cell, b)), ~turn])
    return turn
