"""The number objective's first stage: the best count of significant digits."""

from contextlib import suppress

from gridwalk.models import measures
from gridwalk.models.board import Path, distances
from gridwalk.models.errors import EngineFault
from gridwalk.models.objectives import BestLength, BestNumber
from gridwalk.models.rules import Spells
from gridwalk.models.task import Task
from gridwalk.solver.budget import Best, Budget
from gridwalk.solver.cpsat import draft, spelling
from gridwalk.solver.cpsat.deduce import count_cells, tighten
from gridwalk.solver.cpsat.dive import dive
from gridwalk.solver.cpsat.encodings import build
from gridwalk.solver.cpsat.relaxation import relaxed_best
from gridwalk.solver.cpsat.repair import complete, edges_of
from gridwalk.solver.cpsat.run import decide, improve
from gridwalk.solver.cpsat.sketch import EXIT, Contradiction, Sketch
from gridwalk.solver.remainders import small_congruence

_TRIES_A_CELL = 4
_MOST_REFUSALS = 4
_MOST_QUESTIONS = 12


class TooMany(Exception):
    """Taking the cases one by one would cost more than one model of them all."""


def openings(task: Task, count: int, most: int) -> list[tuple[int, ...]]:
    """Each way to reach a first significant digit that leaves room for `count` of them."""
    board, found = task.board, []
    to_digit = distances(spelling.first_digits(board), board.steps_into)
    prefixes: list[tuple[int, ...]] = [(cell,) for cell in sorted(board.starts)]
    for prefix in prefixes:
        if len(prefixes) > most:
            raise TooMany
        if board.values[prefix[-1]]:
            found.append(prefix)
        elif len(prefix) + to_digit.get(prefix[-1], len(board.cells)) - 1 + count <= task.demands.longest:
            prefixes += [(*prefix, cell) for cell in board.steps[prefix[-1]] if cell not in prefix]
    return found


def settle_count(task: Task, objective: BestNumber, best: Best, budget: Budget) -> None:
    """Leaves in `best` a path with the best count, or none if there is no path."""

    def offer(path: Path | None, _: int = 0) -> None:
        best.offer(task, objective, path and task.verified(path, "cpsat"))

    offer(draft.any_legal(task, objective.maximize, budget))
    board = task.board
    may_be_zero = not board.ends.isdisjoint(spelling.zeros_from_start(board))
    longest = relaxed_best(task, BestLength(maximize=True), budget) or board.cells
    counts = range(0 if may_be_zero else 1, min(len(longest), task.demands.longest) + 1)
    if not _has_a_digit_to_use(task):
        counts = counts[: int(may_be_zero)]
    # Counting cells usually finds the best count exactly, and one exact length is a far easier question.
    path, counts = _count_by_count(task, counts[::-1] if objective.maximize else counts, best, budget)
    if counts and not path:
        path, counts = _zeros_by_zeros(task, counts, best, budget)
    if path or not counts:
        offer(path)
        return
    if counts[0] == 0:
        offer(decide(build(task.with_rules(Spells("")), budget)))
        if len(counts) == 1 or (best.path and not measures.significant(board, best.path)):
            return
    model = build(task, budget)
    count = spelling.significant_length(model)
    model.cp.add_linear_constraint(count, min(counts), max(counts))
    if best.path:
        model.hint(best.path)
    if improve(model, count, objective.maximize, offer) != (best.path and len(measures.significant(board, best.path))):
        raise EngineFault("the CP-SAT model rules out a path that is legal in plain Python")


def _has_a_digit_to_use(task: Task) -> bool:
    """Do some of the digits above 0, at least one, leave the remainder that the rules ask for?"""
    congruence, remainders = small_congruence(task.demands), set[int]()
    for digit in filter(None, task.board.values):
        remainders |= {(left + digit) % congruence.modulus for left in (0, *remainders)}
        if congruence.remainder in remainders:
            return True
    return False


def _count_by_count(task: Task, counts: range, best: Best, budget: Budget) -> tuple[Path | None, range]:
    """A path with the first of the counts that any path has, if it is found, and the counts not yet ruled out."""
    tries, refusals = _TRIES_A_CELL * len(task.board.cells), 0
    with suppress(TooMany):
        while counts:
            count = counts[0]
            if best.path and len(measures.significant(task.board, best.path)) == count:
                return best.path, counts
            if count == 0:
                break  # a path of zeros has no first digit to open with
            for prefix in openings(task, count, tries):
                tries -= 1
                with suppress(Contradiction):
                    if path := _complete_opening(task, prefix, count, budget):
                        return path, counts
                    if (refusals := refusals + 1) > _MOST_REFUSALS:
                        raise TooMany
            counts = counts[1:]
    return None, counts


def opening_layers(task: Task, zeros: int, budget: Budget) -> spelling.Layers:
    """The cells that may be each of this many leading zeros, and then the first digit."""
    board = task.board
    layers = [*[spelling.zeros_from_start(board)] * zeros, spelling.first_digits(board)]
    return spelling.narrowed(board, [layers[0] & board.starts, *layers[1:]], budget)


def _zeros_by_zeros(task: Task, counts: range, best: Best, budget: Budget) -> tuple[Path | None, range]:
    """As `_count_by_count`, where the openings are too many: one question covers all those of one length."""
    board, questions = task.board, 0
    away = distances(board.starts, [[] if board.values[cell] else steps for cell, steps in enumerate(board.steps)])
    nearest = min((away[cell] for cell in spelling.first_digits(board)), default=len(board.cells))
    while counts:
        count = counts[0]
        if best.path and len(measures.significant(board, best.path)) == count:
            return best.path, counts
        many_zeros = range(nearest, min(task.demands.longest - count, len(spelling.zeros_from_start(board))) + 1)
        if count == 0 or len(many_zeros) > _MOST_QUESTIONS:
            break
        for zeros in many_zeros:
            layers = opening_layers(task, zeros, budget)
            if all(layers) and any(_may_have(task, start, zeros + count) for start in layers[0]):
                if (questions := questions + 1) > _MOST_QUESTIONS:
                    return None, counts
                if path := dive(task, layers, zeros + count, budget) or _ask(task, layers, zeros + count, budget):
                    return path, counts
        counts = counts[1:]
    return None, counts


def _may_have(task: Task, start: int, length: int) -> bool:
    with suppress(Contradiction):
        count_cells(Sketch(task, (start,), length - 1))
        return True
    return False


def _ask(task: Task, layers: spelling.Layers, length: int, budget: Budget) -> Path | None:
    model = build(task, budget)
    model.cp.add(model.length == length)
    spelling.place_layers(model, {cell: model.first[cell] for cell in layers[0]}, layers[1:])
    return decide(model)


def _complete_opening(task: Task, prefix: tuple[int, ...], count: int, budget: Budget) -> Path | None:
    """Raises `Contradiction` where the deductions are enough to refute it."""
    budget.check()
    sketch = Sketch(task, prefix, count - 1)
    count_cells(sketch)  # most counts fail here, before a draft is made for them
    base = draft.shortest(task.board, prefix, sketch.links[EXIT]) or prefix
    start = draft.stretched(task.board, base, len(prefix), len(prefix) + sketch.left)
    return complete(sketch, start, tighten(sketch, edges_of(start), budget), budget)
