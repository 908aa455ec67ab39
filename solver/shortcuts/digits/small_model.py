"""The circuit model of a partial path. Whatever is certain is one link, so the model is as small as the doubt."""

from collections.abc import Iterator
from itertools import pairwise

from gridwalk.solver.control.budget import Budget
from gridwalk.solver.cpsat.circuit import Circuit
from gridwalk.solver.shortcuts.digits.partial_path import EXIT, PartialPath
from gridwalk.solver.shortcuts.reductions.graph import Graph, Link, build_on, chains


def model_of(partial: PartialPath, budget: Budget) -> Circuit:
    prefix = partial.prefix
    length = len(partial.prefix) + partial.left
    inner = {cell for cell, others in partial.joined.items() if len(others) == 2 and EXIT not in others}
    nodes = [cell for cell in partial.links if cell != EXIT and cell not in inner]
    links = _links(partial, nodes, inner)
    needed = {prefix[0], *partial.needed}
    graph = Graph([prefix[0], *nodes], links, prefix[:1], partial.links[EXIT], needed)
    model = build_on(graph, partial.task, budget)
    model.cp.add(model.length == length)
    if colours := partial.task.board.colours:
        dark = (length + colours[prefix[0]]) // 2
        model.cp.add(model.total(colours.__getitem__) == dark)
        model.cp.add(model.length - model.total(colours.__getitem__) == length - dark)
    return model


def _links(partial: PartialPath, nodes: list[int], inner: set[int]) -> Iterator[Link]:
    board = partial.task.board
    in_reach = None if partial.is_crowded else partial.steps_in_reach()

    def may_take(cells: list[int]) -> bool:
        if cells[-1] == partial.head or (in_reach is not None and not in_reach.issuperset(pairwise(cells))):
            return False
        return board.leads_along(cells)

    if len(partial.prefix) > 1:
        yield Link(partial.prefix, backward=False, certain=True)
    for chain in chains(nodes, partial.links, inner):
        if chain[-1] != EXIT:
            is_joined = chain[1] in partial.joined.get(chain[0], ())
            yield Link(tuple(chain), may_take(chain), may_take(chain[::-1]), certain=is_joined)
