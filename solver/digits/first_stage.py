"""The number objective's first stage: the best count of significant digits."""

import math
from contextlib import suppress

from gridwalk.models.board import Path, distances
from gridwalk.models.encodings import spelling
from gridwalk.models.encodings.layers import Layers, narrowed, place_layers
from gridwalk.models.errors import LimitReached
from gridwalk.models.measures.number import significant
from gridwalk.models.measures.totals import Length
from gridwalk.models.objectives import Objective
from gridwalk.models.rules.spells import Spells
from gridwalk.models.rules.trackers import each_once
from gridwalk.models.task import Task
from gridwalk.solver import cpsat
from gridwalk.solver.budget import Budget
from gridwalk.solver.cheapest import cheapest_walk
from gridwalk.solver.cpsat.circuit import Circuit
from gridwalk.solver.cpsat.questions import size_of
from gridwalk.solver.digits.deduce import count_cells, tighten
from gridwalk.solver.digits.dive import dive
from gridwalk.solver.digits.partial_path import EXIT, Contradiction, PartialPath
from gridwalk.solver.digits.repair import complete, edges_of
from gridwalk.solver.digits.witness import FEW_DIGITS
from gridwalk.solver.record import Record
from gridwalk.solver.remainders import small_congruence
from gridwalk.solver.shortcuts import best_walk, first_paths
from gridwalk.solver.walks import Walks

DEDUCTION = "deduction"
_TRIES_A_CELL = 4
_MOST_REFUSALS = 4
_MOST_QUESTIONS = 12
_MOST_STATES = 100_000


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


def settle_count(task: Task, record: Record, budget: Budget) -> None:
    """Proves the record's open stage, the count of significant digits."""
    board, stage = task.board, record.stage
    record.offer(first_paths.any_legal(task, stage.maximize, budget))
    if record.path is None and spelling.zeros_from_start(board):
        record.offer(first_paths.any_legal(task.with_rules(Spells("")), stage.maximize, budget))
    may_be_zero = not board.ends.isdisjoint(spelling.zeros_from_start(board))
    counts = range(0 if may_be_zero else 1, _most_cells(task, budget) + 1)
    if not _has_a_digit_to_use(task) or (may_be_zero and not _has_a_walk_with_a_digit(task, budget)):
        counts = counts[: int(may_be_zero)]
    counts, path, record.by = counts[:: -stage.sign], None, DEDUCTION
    # Counting cells usually finds the best count exactly, and one exact length is a far easier question.
    for narrow in (_count_by_count, _zeros_by_zeros, _only_zeros):
        if counts and not path:
            path, counts = narrow(task, counts, record, budget)
            record.cap(stage.sign * counts[0] if counts else -math.inf, record.by)
    record.offer(path and task.verified(path, "cpsat"))
    if not record.is_proved:
        cpsat.optimise(cpsat.build(task, budget), task, record)


def _most_cells(task: Task, budget: Budget) -> int:
    longest = Record(task.board, budget)
    longest.open(Objective(Length(), maximize=True))
    best_walk.one_way_only(Task(task.board), longest, budget)
    return int(max(0, min(longest.ceiling, task.demands.longest)))


def _only_zeros(task: Task, counts: range, record: Record, budget: Budget) -> tuple[Path | None, range]:
    """A path of zeros has no first digit to open with, so the count 0 is a question of its own."""
    if counts[0] != 0:
        return None, counts
    if path := _decide(cpsat.build(task.with_rules(Spells("")), budget), record):
        return path, counts
    return None, counts[1:]


def _decide(model: Circuit, record: Record) -> Path | None:
    record.size = size_of(model)
    if (path := cpsat.decide(model)) is None:
        record.by = "cpsat"
    return path


def _has_a_digit_to_use(task: Task) -> bool:
    """Do some of the digits above 0, at least one, leave the remainder that the rules ask for?"""
    congruence, remainders = small_congruence(task.demands), set[int]()
    for digit in filter(None, task.board.values):
        remainders |= {(left + digit) % congruence.modulus for left in (0, *remainders)}
        if congruence.remainder in remainders:
            return True
    return False


def _has_a_walk_with_a_digit(task: Task, budget: Budget) -> bool:
    """Among zeros a walk can remember its few digits, so it sees that none of them makes a multiple of, say, 7."""
    board, trackers = task.board, [tracker for rule in task.beyond_demands if (tracker := rule.tracker(task.board))]
    digits = [cell for cell in board.cells if board.values[cell]]
    if trackers and len(digits) <= FEW_DIGITS:
        some_digit = each_once(digits, needed=False)._replace(accepts=lambda seen, cell: seen > 0)
        walks = Walks(board, [*trackers, some_digit], Length().find_weights(board))
        with suppress(LimitReached):
            return cheapest_walk(walks, budget, _MOST_STATES) is not None
    return True


def _count_by_count(task: Task, counts: range, record: Record, budget: Budget) -> tuple[Path | None, range]:
    """A path with the first of the counts that any path has, if it is found, and the counts not yet ruled out."""
    tries, refusals = _TRIES_A_CELL * len(task.board.cells), 0
    with suppress(TooMany):
        while counts:
            count = counts[0]
            if record.path and len(significant(task.board, record.path)) == count:
                return record.path, counts
            if count == 0:
                break  # a path of zeros has no first digit to open with
            for prefix in openings(task, count, tries):
                tries -= 1
                with suppress(Contradiction):
                    if path := complete_opening(task, prefix, count, record):
                        return path, counts
                    if (refusals := refusals + 1) > _MOST_REFUSALS:
                        raise TooMany
            counts = counts[1:]
    return None, counts


def opening_layers(task: Task, zeros: int, budget: Budget) -> Layers:
    """The cells that may be each of this many leading zeros, and then the first digit."""
    board = task.board
    layers = [*[spelling.zeros_from_start(board)] * zeros, spelling.first_digits(board)]
    return narrowed(board, [layers[0] & board.starts, *layers[1:]], budget.check)


def _zeros_by_zeros(task: Task, counts: range, record: Record, budget: Budget) -> tuple[Path | None, range]:
    """As `_count_by_count`, where the openings are too many: one question covers all those of one length."""
    board, questions = task.board, 0
    away = distances(board.starts, [[] if board.values[cell] else steps for cell, steps in enumerate(board.steps)])
    nearest = min((away[cell] for cell in spelling.first_digits(board)), default=len(board.cells))
    while counts:
        count = counts[0]
        if record.path and len(significant(board, record.path)) == count:
            return record.path, counts
        many_zeros = range(nearest, min(task.demands.longest - count, len(spelling.zeros_from_start(board))) + 1)
        if count == 0 or len(many_zeros) > _MOST_QUESTIONS:
            break
        for zeros in many_zeros:
            layers = opening_layers(task, zeros, budget)
            if all(layers) and any(_may_have(task, start, zeros + count) for start in layers[0]):
                if (questions := questions + 1) > _MOST_QUESTIONS:
                    return None, counts
                if path := dive(task, layers, zeros + count, record) or _ask(task, layers, zeros + count, record):
                    return path, counts
        counts = counts[1:]
    return None, counts


def _may_have(task: Task, start: int, length: int) -> bool:
    with suppress(Contradiction):
        count_cells(PartialPath(task, (start,), length - 1))
        return True
    return False


def _ask(task: Task, layers: Layers, length: int, record: Record) -> Path | None:
    model = cpsat.build(task, record.budget)
    model.cp.add(model.length == length)
    place_layers(model, {cell: model.first[cell] for cell in layers[0]}, layers[1:])
    return _decide(model, record)


def complete_opening(task: Task, prefix: tuple[int, ...], count: int, record: Record) -> Path | None:
    """Raises `Contradiction` where the deductions are enough to refute it."""
    (budget := record.budget).check()
    partial = PartialPath(task, prefix, count - 1)
    count_cells(partial)  # most counts fail here, before a path is guessed for them
    base = first_paths.shortest(task.board, prefix, partial.links[EXIT]) or prefix
    start = first_paths.stretched(task.board, base, len(prefix), len(prefix) + partial.left)
    return complete(partial, start, tighten(partial, edges_of(start), budget), record)
