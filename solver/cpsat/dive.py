"""Looking for a path through layers by trying a few single prefixes, each far easier than the whole question."""

from contextlib import suppress
from random import Random

from gridwalk.models.board import Path
from gridwalk.models.task import Task
from gridwalk.solver.budget import Budget
from gridwalk.solver.cpsat import draft
from gridwalk.solver.cpsat.deduce import tighten
from gridwalk.solver.cpsat.repair import complete, edges_of
from gridwalk.solver.cpsat.sketch import EXIT, Contradiction, Sketch
from gridwalk.solver.cpsat.spelling import Layers

DIVES = 40
_STEPS_A_LAYER = 6


def dive(task: Task, layers: Layers, length: int, budget: Budget) -> Path | None:
    """A legal path of this length that begins with a cell of each layer. None proves nothing."""
    rng, roots = Random(0), []
    if task.beyond_demands:
        return None  # a sketch knows nothing of such rules, so it would choose its prefixes blindly
    for start in sorted(layers[0] & task.board.starts)[:DIVES]:
        with suppress(Contradiction):
            root = Sketch(task, (start,), length - 1)
            root.need(cell for layer in layers if len(layer) == 1 for cell in layer & root.links.keys())
            roots.append((root, tighten(root, {}, budget)))
    tried: set[Path] = set()
    for _ in range(min(DIVES, sum(map(len, layers)) - len(layers) + 1) if roots else 0):
        root, cover = rng.choice(roots)
        with suppress(Contradiction):
            sketch = _wander(root, layers, rng)
            if sketch.prefix in tried:
                continue
            tried.add(sketch.prefix)
            tighten(sketch, cover, budget)
            base = draft.shortest(task.board, sketch.prefix, sketch.links[EXIT]) or sketch.prefix
            guess = draft.stretched(task.board, base, len(layers), length)
            if path := complete(sketch, guess, tighten(sketch, edges_of(guess), budget), budget):
                return path
    return None


def _wander(root: Sketch, layers: Layers, rng: Random) -> Sketch:
    """A random depth-first search through the layers, which soon gives up."""
    straightness = rng.choice((0, 0.7, 0.7, 1))  # a straight way leaves the fewest nooks beside it
    stack: list[tuple[Sketch, int | None]] = [(root.copy(), None)]
    for _ in range(_STEPS_A_LAYER * len(layers)):
        if not stack:
            break
        sketch, cell = stack.pop()
        with suppress(Contradiction):
            sketch = sketch if cell is None else sketch.stepped(cell)
            if len(sketch.prefix) == len(layers):
                return sketch
            ahead = 2 * sketch.head - sketch.prefix[-2:][0]
            onward = [b for b in sketch.next_cells() if b in layers[len(sketch.prefix)]]
            onward.sort(key=lambda b: rng.random() + straightness * (b == ahead))
            stack += [(sketch, b) for b in onward]
    raise Contradiction
