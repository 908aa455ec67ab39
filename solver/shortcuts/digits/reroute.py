"""Completing a partial path without a model: a known path is rerouted, by exchanging edges near what has changed.

Only the cells that an exchange looks at are read.
"""

from bisect import bisect
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, count, filterfalse, islice
from random import Random

from gridwalk.models.board import Path
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.so_far import record
from gridwalk.solver.shortcuts.digits.deduce import BMatching
from gridwalk.solver.shortcuts.digits.partial_path import EXIT, Contradiction, PartialPath


class _Edges(dict[int, list[int]]):
    """Each cell's neighbours. A cell that has no entry yet has those that it has on the old path."""

    def __init__(self, old: Path) -> None:
        self.old = old
        self.place = dict(zip(old, count()))
        self.update({old[0]: [old[1]], old[-1]: [old[-2]]})

    def __missing__(self, cell: int) -> list[int]:
        place = self.place.get(cell)
        return self.setdefault(cell, [] if place is None else [self.old[place - 1], self.old[place + 1]])

    def pieces(self, head: int) -> list[list[int]]:
        """The path from the head, and then each subtour. Between two entries they run along the old path."""
        places = sorted(self.place[cell] for cell in self if cell in self.place)
        pieces: list[list[int]] = []
        unseen = {cell for cell in self if self[cell]}
        while unseen:
            piece = [min(unseen) if pieces else head]
            while piece[-1] in unseen:
                unseen.remove(piece[-1])
                piece += self._next_cells(piece, places)
            pieces.append(piece)
        return pieces

    def _next_cells(self, piece: list[int], places: list[int]) -> Path:
        """Up to the next cell that has an entry."""
        cell = piece[-1]
        came_from = piece[-2] if len(piece) > 1 else None
        for onward in self[cell]:
            if onward != came_from:
                return [onward] if onward in self else self._stretch(self.place[cell], self.place[onward], places)
        return []

    def _stretch(self, left: int, entered: int, places: list[int]) -> Path:
        after = bisect(places, entered)
        if entered > left:
            return self.old[entered : places[after] + 1]
        backwards = self.old[places[after - 1] : left]
        return backwards[::-1]


def reroute(partial: PartialPath, old: Path, reaches: Sequence[float], budget: Budget) -> Path | None:
    """A path with the partial path's prefix and length, through the old one's cells as far as it can be.

    `reaches` says how many vertices each exchange may look at, and so how many are tried.
    None proves nothing. `Contradiction` proves that there is no such path.
    """
    if not (reaches and partial.left and partial.task.board.colours and partial.is_crowded):
        return None
    edges = _Edges((*old[-partial.left - 1 :], EXIT))
    gone = set(filterfalse(partial.links.__contains__, edges.old))
    others = set(filterfalse(edges.place.__contains__, partial.links))
    kept = len(edges.old) - len(gone)
    wanted = partial.left + 2 - kept  # of the others, counting the head and the exit
    if not 0 <= wanted <= len(others):
        return None
    if wanted < len(others):
        skipped = sorted(others, key=lambda cell: (cell not in partial.needed, cell not in old, cell))[wanted:]
        with suppress(Contradiction):  # it refutes only this guess at the cells to skip
            guess = partial.copy()
            guess.drop(skipped)
            return reroute(guess, old, reaches, budget)
        return None
    matching = BMatching(partial, edges)
    unhooked = {partial.head, *gone}
    if old[-1] not in partial.links[EXIT]:
        unhooked.add(EXIT)
    for cell in sorted(unhooked):
        for other in list(edges[cell]):
            matching.flip(cell, other)
    matching.fill([cell for cell in (*edges, *others) if cell not in gone], budget)
    return _without_subtours(matching, edges, reaches, budget)


def _without_subtours(matching: BMatching, edges: _Edges, reaches: Sequence[float], budget: Budget) -> Path | None:
    """Takes an edge across a subtour's rim, at random, and keeps each exchange that adds no subtour."""
    partial = matching.partial
    rng = Random(0)
    pieces = edges.pieces(partial.head)
    for reach in reaches:
        if len(pieces) == 1:
            record("rerouting")
            return (*partial.prefix[:-1], *pieces[0][:-1])
        budget.check(len(edges))
        subtour = rng.choice(pieces[1:])
        inside = set(subtour)
        turn = rng.randrange(len(subtour))
        round_it = chain(islice(subtour, turn, None), islice(subtour, turn))
        rim = ((a, b) for a in round_it for b in partial.links[a] if b not in inside)
        edge = next(rim, None)
        if edge is None or all(b == edge[1] for _, b in rim):
            record("rerouting refutes")
            raise Contradiction  # the subtour hangs from one cell, so a path could not both enter and leave it
        with suppress(Contradiction):
            flipped = matching.exchange(*edge, reach)
            after = edges.pieces(partial.head)
            if len(after) <= len(pieces):
                pieces = after
                continue
            for a, b in flipped:
                matching.flip(a, b)
    return None
