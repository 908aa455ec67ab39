"""Looking for a path through layers by trying a few single prefixes, each far easier than the whole question."""

from contextlib import suppress
from random import Random

from gridwalk.models.board import Path
from gridwalk.models.encodings.layers import Layers
from gridwalk.models.task import Task
from gridwalk.solver.digits.deduce import tighten
from gridwalk.solver.digits.partial_path import EXIT, Contradiction, PartialPath
from gridwalk.solver.digits.repair import complete, edges_of
from gridwalk.solver.record import Record
from gridwalk.solver.shortcuts import first_paths

DIVES = 40
_STEPS_A_LAYER = 6


def dive(task: Task, layers: Layers, length: int, record: Record) -> Path | None:
    """A legal path of this length that begins with a cell of each layer. None proves nothing."""
    rng, roots, budget = Random(0), [], record.budget
    if task.beyond_demands:
        return None  # a partial knows nothing of such rules, so it would choose its prefixes blindly
    for start in sorted(layers[0] & task.board.starts)[:DIVES]:
        with suppress(Contradiction):
            root = PartialPath(task, (start,), length - 1)
            root.need(cell for layer in layers if len(layer) == 1 for cell in layer & root.links.keys())
            roots.append((root, tighten(root, {}, budget)))
    tried: set[Path] = set()
    for _ in range(min(DIVES, sum(map(len, layers)) - len(layers) + 1) if roots else 0):
        root, cover = rng.choice(roots)
        with suppress(Contradiction):
            partial = _wander(root, layers, rng)
            if partial.prefix in tried:
                continue
            tried.add(partial.prefix)
            tighten(partial, cover, budget)
            base = first_paths.shortest(task.board, partial.prefix, partial.links[EXIT]) or partial.prefix
            guess = first_paths.stretched(task.board, base, len(layers), length)
            if path := complete(partial, guess, tighten(partial, edges_of(guess), budget), record):
                return path
    return None


def _wander(root: PartialPath, layers: Layers, rng: Random) -> PartialPath:
    """A random depth-first search through the layers, which soon gives up."""
    straightness = rng.choice((0, 0.7, 0.7, 1))  # a straight way leaves the fewest nooks beside it
    stack: list[tuple[PartialPath, int | None]] = [(root.copy(), None)]
    for _ in range(_STEPS_A_LAYER * len(layers)):
        if not stack:
            break
        partial, cell = stack.pop()
        with suppress(Contradiction):
            partial = partial if cell is None else partial.stepped(cell)
            if len(partial.prefix) == len(layers):
                return partial
            ahead = 2 * partial.head - partial.prefix[-2:][0]
            onward = [b for b in partial.next_cells() if b in layers[len(partial.prefix)]]
            onward.sort(key=lambda b: rng.random() + straightness * (b == ahead))
            stack += [(partial, b) for b in onward]
    raise Contradiction
