"""Asking CP-SAT whether a sketch can be completed, first by small changes to a path that is already known."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from gridwalk.models.board import Path, distances
from gridwalk.solver.budget import Budget
from gridwalk.solver.cpsat.encodings import build
from gridwalk.solver.cpsat.run import Undecided, decide
from gridwalk.solver.cpsat.sketch import EXIT, Contradiction, Links, Sketch
from gridwalk.solver.cpsat.untangle import untangle

_RADII = (2, 4, 8)
_SMALL = 50


def edges_of(path: Path) -> Links:
    edges: Links = {}
    for a, b in pairwise([*path, EXIT]):
        edges[a], edges[b] = (*edges.get(a, ()), b), (a,)
    return edges


def complete(sketch: Sketch, witness: Path, cover: Links, budget: Budget) -> Path | None:
    """A path that completes the sketch, or None if it is proved that there is none.

    `cover` is the witness's edges, mended as far as degrees go. Only the cells near a mend are freed at first,
    and the window widens until it is the whole question. A window that fails proves nothing.
    """
    if sketch.left == 0:
        return None if sketch.task.fault(sketch.prefix) else sketch.prefix
    old = edges_of(witness)
    mended = [cell for cell, edges in cover.items() if cell != EXIT and {*edges} != {*old.get(cell, ())}]
    if sketch.task.board.colours and sketch.is_crowded and len(cover) > _SMALL:
        # The smallest window is usually enough, and costs less than untangling.
        if path := _in_windows(sketch, cover, [sketch.head, *mended], _RADII[:1], budget):
            return path
        try:
            cover, mended = untangle(sketch, cover, budget)
        except Contradiction:
            return None
    if path := _in_windows(sketch, cover, [sketch.head, *mended], _RADII, budget):
        return path
    model = build(sketch.task, budget, sketch)
    model.hint(witness)
    return decide(model)


def _in_windows(sketch: Sketch, cover: Links, centres: list[int], radii: Sequence[int], budget: Budget) -> Path | None:
    away = distances(centres, sketch.task.board.links, radii[-1])
    for radius in radii:
        outside = [cell for cell in sketch.links if cell != EXIT and away.get(cell, radius + 1) > radius]
        if 2 * len(outside) < len(sketch.links):
            break
        with suppress(Contradiction, Undecided):
            window = sketch.copy()
            for cell in outside:
                for other in cover.get(cell, ()):
                    window.join(cell, other)
            window.drop(cell for cell in outside if not cover.get(cell))
            window.settle()
            if path := decide(build(sketch.task, budget, window), rounds=1):
                return path
    return None
