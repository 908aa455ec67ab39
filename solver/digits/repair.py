"""Asking CP-SAT whether a partial path can be completed, first by small changes to a path that is already known."""

from collections.abc import Sequence
from contextlib import suppress

from gridwalk.models.board import Path, distances
from gridwalk.solver import tuning
from gridwalk.solver.budget import Budget
from gridwalk.solver.cpsat.questions import Undecided, decide, size_of
from gridwalk.solver.digits.deduce import choose_skips
from gridwalk.solver.digits.partial_path import EXIT, Contradiction, Links, PartialPath
from gridwalk.solver.digits.reroute import reroute
from gridwalk.solver.digits.small_model import model_of
from gridwalk.solver.shortcuts.loosening import mended
from gridwalk.solver.so_far import BestSoFar


def edges_of(path: Path) -> Links:
    cells = [*path, EXIT]
    return {
        **dict(zip(cells[1:], zip(cells, cells[2:], strict=False), strict=False)),
        cells[0]: (cells[1],),
        EXIT: (path[-1],),
    }


def rerouted(partial: PartialPath, old: Path, reaches: Sequence[float], budget: Budget) -> Path | None:
    """A legal completion that takes no deduction and seldom a model. Most questions end here, or in `Contradiction`."""
    path, task = reroute(partial, old, reaches, budget), partial.task
    if path is None or task.loosened.fault(path):
        return None
    return mended(task, path, len(partial.prefix), budget)


def _changed(cover: Links, old: Links) -> list[int]:
    return [cell for cell, edges in cover.items() if cell != EXIT and old.get(cell, ()) not in (edges, edges[::-1])]


def complete(partial: PartialPath, witness: Path, cover: Links, so_far: BestSoFar) -> Path | None:
    """A path that completes the partial path, or None if it is proved that there is none.

    `cover` is the witness's edges, mended as far as degrees go. Only the cells near a mend are freed at first,
    and the window widens until it is the whole question. A window that fails proves nothing.
    """
    budget = so_far.budget
    if partial.left == 0:
        return None if partial.task.fault(partial.prefix) else partial.prefix
    if partial.task.board.colours and partial.is_crowded:
        try:
            guess, cover = choose_skips(partial, cover, budget)
        except Contradiction:
            return None
        with suppress(Contradiction):
            if path := rerouted(guess, witness, tuning.FAR_EXCHANGES, budget):
                return path
    if path := _in_windows(partial, cover, [partial.head, *_changed(cover, edges_of(witness))], so_far):
        return path
    if (loose := _loosened(partial)) is not partial:
        path = _whole(loose, witness, so_far)
        if path is None or (path := mended(partial.task, path, len(partial.prefix), so_far.budget)):
            return path
    return _whole(partial, witness, so_far)


def _whole(partial: PartialPath, witness: Path, so_far: BestSoFar) -> Path | None:
    model = model_of(partial, so_far.budget)
    model.hint(witness)
    so_far.size = size_of(model)
    if (path := decide(model)) is None:
        so_far.by = "cpsat"
    return path


def _loosened(partial: PartialPath) -> PartialPath:
    """Where there is room to mend a remainder somewhere else, the shape of the path is settled first."""
    if (
        partial.task.loosened is partial.task
        or "loosening" in tuning.OFF
        or not partial.is_crowded
        or len(partial.links) <= tuning.SMALL_PARTIAL
    ):
        return partial
    loose = partial.copy()
    loose.task = partial.task.loosened
    return loose


def _in_windows(partial: PartialPath, cover: Links, centres: list[int], so_far: BestSoFar) -> Path | None:
    away = distances(centres, partial.task.board.links, tuning.RADII[-1])
    for radius in tuning.RADII:
        outside = [cell for cell in partial.links if cell != EXIT and away.get(cell, radius + 1) > radius]
        if 2 * len(outside) < len(partial.links):
            break
        with suppress(Contradiction, Undecided):
            window = _loosened(partial).fixed_at(outside, cover)
            so_far.size = size_of(model := model_of(window, so_far.budget))
            if (path := decide(model, rounds=1)) and (
                path := mended(partial.task, path, len(partial.prefix), so_far.budget)
            ):
                return path
    return None
