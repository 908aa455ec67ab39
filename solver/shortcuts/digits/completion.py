"""Asking CP-SAT whether a partial path can be completed, first by small changes to a path that is already known."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

from gridwalk.models.basics.graphs import distances
from gridwalk.models.board import Path
from gridwalk.models.task import Task
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.so_far import BestSoFar, record
from gridwalk.solver.cpsat.circuit import Circuit
from gridwalk.solver.cpsat.optimising import Undecided, decide, size_of
from gridwalk.solver.shortcuts.digits.deduce import choose_skips, count_cells, tighten
from gridwalk.solver.shortcuts.digits.partial_path import EXIT, Contradiction, Links, PartialPath
from gridwalk.solver.shortcuts.digits.reroute import reroute
from gridwalk.solver.shortcuts.heuristics import first_paths
from gridwalk.solver.shortcuts.heuristics.relaxation import mended
from gridwalk.solver.shortcuts.reductions.graph import Graph, Link, build_on, chains


def edges_of(path: Path) -> Links:
    cells = [*path, EXIT]
    neighbours = zip(cells, cells[2:], strict=False)
    inner: Links = dict(zip(cells[1:], neighbours, strict=False))
    return inner | {cells[0]: (cells[1],), EXIT: (path[-1],)}


def rerouted(partial: PartialPath, old: Path, reaches: Sequence[float], budget: Budget) -> Path | None:
    """A legal completion that takes no deduction and seldom a model. Most questions end here, or in `Contradiction`."""
    path = reroute(partial, old, reaches, budget)
    task = partial.task
    if path is None or not _is_legal(task.relaxed, path):
        return None
    return mended(task, path, len(partial.prefix), budget)


def _is_legal(task: Task, path: Path) -> bool:
    """Rerouting keeps the ends, the length and the needed cells, and takes only edges. So little is left to check.

    The path that is printed is checked whole.
    """
    demands = task.demands
    if task.beyond_demands or demands.limits_sum or not task.board.two_way:
        return task.fault(path) is None
    total = sum(map(task.board.values.__getitem__, path))
    is_long_enough = demands.shortest <= len(path) <= demands.longest
    return is_long_enough and demands.allows_the_remainder(total)


def _changed(matching: Links, old: Links) -> list[int]:
    return [cell for cell, edges in matching.items() if cell != EXIT and old.get(cell, ()) not in (edges, edges[::-1])]


def complete_quickly(partial: PartialPath, witness: Path | None, budget: Budget) -> Path:
    """Raises `Contradiction` if the deductions show that there is no completion, or else `Undecided`."""
    if witness is None:
        count_cells(partial)  # most fail here, before a path is guessed for them
    old = witness or _guess(partial)
    if path := rerouted(partial, old, tuning.NEAR_EXCHANGES, budget):
        return path
    matching = tighten(partial, edges_of(old), budget)
    if partial.task.board.colours and partial.is_crowded:
        record("skips")
        guess, matching = choose_skips(partial, matching, budget)
        with suppress(Contradiction):
            if path := rerouted(guess, old, tuning.FAR_EXCHANGES, budget):
                return path
    raise Undecided(old, matching)


def _guess(partial: PartialPath) -> Path:
    board, prefix = partial.task.board, partial.prefix
    base = first_paths.shortest(board, prefix, partial.links[EXIT]) or prefix
    return first_paths.stretched(board, base, len(prefix), len(prefix) + partial.left)


def complete(partial: PartialPath, witness: Path | None, so_far: BestSoFar) -> Path | None:
    """A legal completion. None says that CP-SAT has ruled one out, and `Contradiction` that a deduction has."""
    try:
        return complete_quickly(partial, witness, so_far.budget)
    except Undecided as left_off:
        old, matching = left_off.args
    path = _by_models(partial, old, matching, so_far)
    return path and partial.task.verified(path, "cpsat")


def _by_models(partial: PartialPath, witness: Path, matching: Links, so_far: BestSoFar) -> Path | None:
    """At first only the cells near a change are freed, and the window widens. A window that fails proves nothing."""
    if partial.left == 0:
        return None if partial.task.fault(partial.prefix) else partial.prefix
    if path := _in_windows(partial, matching, [partial.head, *_changed(matching, edges_of(witness))], so_far):
        return path
    relaxed = _relaxed(partial)
    if relaxed is not partial:
        path = _whole(relaxed, witness, so_far)
        if path is None:
            return None
        if legal := mended(partial.task, path, len(partial.prefix), so_far.budget):
            return legal
    return _whole(partial, witness, so_far)


def _whole(partial: PartialPath, witness: Path, so_far: BestSoFar) -> Path | None:
    model = model_of(partial, so_far.budget)
    model.hint(witness)
    return decide_for(so_far, model)


def decide_for(so_far: BestSoFar, model: Circuit) -> Path | None:
    """If there is no path, the stage's proof rests on CP-SAT."""
    so_far.size = size_of(model)
    path = decide(model)
    if path is None:
        so_far.by = "cpsat"
    return path


def _relaxed(partial: PartialPath) -> PartialPath:
    """Where there is room to mend a remainder somewhere else, the shape of the path is settled first.

    That counts most on boards without colours, where there is no rerouting.
    """
    if partial.task.relaxed is partial.task or not partial.is_crowded or len(partial.links) <= tuning.SMALL_PARTIAL:
        return partial
    relaxed = partial.copy()
    relaxed.task = partial.task.relaxed
    return relaxed


def _in_windows(partial: PartialPath, matching: Links, centres: list[int], so_far: BestSoFar) -> Path | None:
    away = distances(centres, partial.task.board.links, tuning.RADII[-1])
    for radius in tuning.RADII:
        outside = [cell for cell in partial.links if cell != EXIT and away.get(cell, radius + 1) > radius]
        if 2 * len(outside) < len(partial.links):
            break
        with suppress(Contradiction, Undecided):
            window = _relaxed(partial).fixed_at(outside, matching)
            model = model_of(window, so_far.budget)
            so_far.size = size_of(model)
            found = decide(model, rounds=1)
            if found and (path := mended(partial.task, found, len(partial.prefix), so_far.budget)):
                record("digit windows")
                return path
    return None


def model_of(partial: PartialPath, budget: Budget) -> Circuit:
    """Whatever is certain is one link, so the model is as small as the doubt."""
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
