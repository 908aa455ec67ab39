"""Several paths are one path: a link leads from each pair's end to the next pair's start."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from gridwalk.models.basics.lazy import numpy
from gridwalk.models.board.directions import LINK
from gridwalk.models.board.graph import Board, Step
from gridwalk.models.board.steps import Arcs


def chained(board: Board, pairs: Mapping[str, Step]) -> Board:
    starts, ends = zip(*pairs.values(), strict=True)
    return replace(
        board,
        starts=frozenset(starts[:1]).intersection(board.cells),
        ends=frozenset(ends[-1:]).intersection(board.cells),
        build_arcs=lambda: _with_links(board, list(pairs.values())),
        plain=None,
        is_flat=False,
        pairs=pairs,
        chained_from=board,
    )


def _with_links(board: Board, pairs: list[Step]) -> Arcs:
    """Only a link enters a start or leaves an end. No step joins the ends of two different pairs."""
    arcs = board.arcs
    starts, ends = numpy.array(pairs).T
    partner = numpy.full(len(board.values), -1)
    partner[starts] = ends
    is_a_mismatch = (partner[arcs.tails] >= 0) & numpy.isin(arcs.heads, ends) & (partner[arcs.tails] != arcs.heads)
    arcs = arcs.keeping(~(numpy.isin(arcs.heads, starts) | numpy.isin(arcs.tails, ends) | is_a_mismatch))

    is_open = board.flagged(board.cells)
    links = [(a, b, len(arcs.directions)) for (_, a), (b, _) in pairwise(pairs) if is_open[a] and is_open[b]]
    table = numpy.concatenate([numpy.array(arcs[:3]).T, numpy.array(links, int).reshape(-1, 3)])
    tails, heads, ways = table[numpy.argsort(table[:, 0], kind="stable")].T
    return Arcs(tails, heads, ways, (*arcs.directions, LINK))
