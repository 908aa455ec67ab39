"""Asking CP-SAT whether a partial path can be completed, first by small changes to a path that is already known."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from gridwalk.models.board import Path, distances
from gridwalk.solver.cpsat.questions import Undecided, decide, size_of
from gridwalk.solver.digits.cover import Cover
from gridwalk.solver.digits.partial_path import EXIT, Contradiction, Links, PartialPath
from gridwalk.solver.digits.small_model import model_of
from gridwalk.solver.digits.untangle import untangle
from gridwalk.solver.record import Record

_RADII = (2, 4, 8)
_MENDING_RADII = (3, 3, 4, 4, 4, 5, 5, 6)
_SMALL = 50
_LARGE = 200


def edges_of(path: Path) -> Links:
    cells = [*path, EXIT]
    return {
        **dict(zip(cells[1:], zip(cells, cells[2:], strict=False), strict=False)),
        cells[0]: (cells[1],),
        EXIT: (path[-1],),
    }


def mend_nearby(partial: PartialPath, witness: Links, record: Record) -> Path | None:
    """A completion by one small change to the witness, before any deduction has read the whole board.

    Most questions end here. None proves nothing, but `Contradiction` proves that there is no completion.
    """
    if not (partial.left and partial.task.board.colours and partial.is_crowded and len(partial.links) > _LARGE):
        return None
    cover = Cover(partial, witness)
    cover.balance(record.budget)
    edges = cover.edges()
    return _in_windows(partial, edges, [partial.head, *_changed(edges, witness)], _RADII[:1], record)


def _changed(cover: Links, old: Links) -> list[int]:
    return [cell for cell, edges in cover.items() if cell != EXIT and old.get(cell, ()) not in (edges, edges[::-1])]


def complete(partial: PartialPath, witness: Path, cover: Links, record: Record) -> Path | None:
    """A path that completes the partial path, or None if it is proved that there is none.

    `cover` is the witness's edges, mended as far as degrees go. Only the cells near a mend are freed at first,
    and the window widens until it is the whole question. A window that fails proves nothing.
    """
    budget = record.budget
    if partial.left == 0:
        return None if partial.task.fault(partial.prefix) else partial.prefix
    mended = _changed(cover, edges_of(witness))
    if partial.task.board.colours and partial.is_crowded and len(cover) > _SMALL:
        # The smallest window is usually enough, and costs less than untangling.
        if path := _in_windows(partial, cover, [partial.head, *mended], _RADII[:1], record):
            return path
        try:
            cover, mended = untangle(partial, cover, budget)
        except Contradiction:
            return None
    if path := _in_windows(partial, cover, [partial.head, *mended], _RADII, record):
        return path
    if (loose := _loosened(partial)) is not partial:
        path = _whole(loose, witness, record)
        if path is None or (path := _made_legal(partial, path, record)):
            return path
    return _whole(partial, witness, record)


def _whole(partial: PartialPath, witness: Path, record: Record) -> Path | None:
    model = model_of(partial, record.budget)
    model.hint(witness)
    record.size = size_of(model)
    if (path := decide(model)) is None:
        record.by = "cpsat"
    return path


def _loosened(partial: PartialPath) -> PartialPath:
    """Where there is room to mend a remainder somewhere else, the shape of the path is settled first."""
    if partial.task.loosened is partial.task or not partial.is_crowded or len(partial.links) <= _SMALL:
        return partial
    loose = partial.copy()
    loose.task = partial.task.loosened
    return loose


def _made_legal(partial: PartialPath, path: Path, record: Record) -> Path | None:
    """Mends what the loosened task left out, in a few windows at random. None proves nothing."""
    if partial.task.loosened is partial.task or partial.task.fault(path) is None:
        return path
    rest, rng = path[len(partial.prefix) - 1 :], Random(len(partial.prefix))
    for radius in _MENDING_RADII:
        near = distances([rng.choice(rest)], partial.task.board.links, radius)
        outside = [cell for cell in partial.links if cell != EXIT and cell not in near]
        with suppress(Contradiction, Undecided):
            if mended := decide(model_of(partial.fixed_at(outside, edges_of(rest)), record.budget), rounds=1):
                return mended
    return None


def _in_windows(
    partial: PartialPath, cover: Links, centres: list[int], radii: Sequence[int], record: Record
) -> Path | None:
    away = distances(centres, partial.task.board.links, radii[-1])
    for radius in radii:
        outside = [cell for cell in partial.links if cell != EXIT and away.get(cell, radius + 1) > radius]
        if 2 * len(outside) < len(partial.links):
            break
        with suppress(Contradiction, Undecided):
            window = _loosened(partial).fixed_at(outside, cover)
            record.size = size_of(model := model_of(window, record.budget))
            if (path := decide(model, rounds=1)) and (path := _made_legal(partial, path, record)):
                return path
    return None
