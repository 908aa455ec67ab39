"""Climbing towards a case that keeps the promises, and in which a chosen route is legal."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random

from gridwalk.judge.cases.climbing import Rating, climb, with_new_amounts
from gridwalk.judge.cases.fills import by_chance, favouring, ranked, walls_among
from gridwalk.judge.cases.routes import route_for
from gridwalk.judge.cases.space import Space
from gridwalk.judge.promises.formulas import leaves_of
from gridwalk.judge.promises.keeping import Promises
from gridwalk.models.basics.errors import InputError, LimitReached
from gridwalk.models.basics.grid import OPEN, Entry
from gridwalk.models.board import Path
from gridwalk.models.rules.bound import Bound
from gridwalk.models.task import Task
from gridwalk.puzzle.exchange.table import Case

_WORK, _WORK_A_CELL = 30_000, 1500
_PATIENCE = 20
_A_MISSING_STEP = 1000


def mended(space: Space, case: Case, rng: Random, route: Path = ()) -> Case:
    """As near as it comes. The promise of a path is left to `planted`."""
    work = _WORK + _WORK_A_CELL * min(case.area, 200)
    if route or space.promises.formulas:
        case, _ = climb(space, case, partial(_faults, space, route, rng), rng, work, _PATIENCE)
    if "unique" in space.promises.words and not space.promises.broken_by_the_cells(case):
        case, _ = climb(space, case, partial(_rivals, space), rng, 4 * work)
    return case


def planted(space: Space, case: Case, rng: Random) -> Case:
    """Few grids have a path by chance where the rules are strict, or the walls are many."""
    case = with_new_amounts(space, by_chance(space, case, rng, wall_share=0), rng)
    route = route_for(space.referee.keys(case), space.referee.task(case).board, bool(space.alphabet.walls), rng)
    starts = [space.painted(case, new) for new in _settings(space, case, route, rng)]
    rng.shuffle(starts)
    ratings = {start: _faults(space, route, rng, start) for start in starts}
    heights = {start: rating.height for start, rating in ratings.items() if rating}
    return mended(space, max(heights, key=heights.__getitem__, default=case), rng, route)


def _settings(space: Space, case: Case, route: Path, rng: Random) -> Iterator[dict[int, Entry]]:
    """What to put on a route and beside it. Some of these make it the best path too, however it winds."""
    alphabet = space.alphabet
    others = sorted(set(range(case.area)).difference(route))
    walls = walls_among(space, others, rng.choice([0, 0.15, 0.3, 0.7]), rng)
    yield walls
    if alphabet.walls:
        yield walls_among(space, others, 1, rng)
    if alphabet.blank_share < 1:
        yield dict(enumerate(favouring(space, case, route, rng))) | walls
        if route:
            yield dict(zip(route, ranked(space, range(len(route)), rng), strict=True)) | walls
    if 0 < alphabet.blank_share < 1:  # a few clues, each of which says how far along it is
        clues = {cell: step for step, cell in enumerate(route, 1) if step in alphabet.values and rng.random() < 0.4}
        yield {cell: alphabet.dressed(clues.get(cell, OPEN), rng) for cell in range(case.area)} | walls


def _faults(space: Space, route: Path, rng: Random, case: Case) -> Rating | None:
    """Roughly how many cells must change."""
    try:
        faults = [*_broken_promises(space.promises, case, rng), *_broken_rules(space.referee.task(case), route)]
    except (InputError, LimitReached):
        return None
    focus = [cell for _, cells in faults for cell in cells]
    return Rating((-sum(size for size, _ in faults),), not faults, focus)


def _broken_promises(promises: Promises, case: Case, rng: Random) -> Iterator[tuple[int, Sequence[int]]]:
    for part in promises.parts(case):
        reading = promises.reading(case)
        leaves = leaves_of(part)
        if shortfall := reading.shortfall(part):
            if not leaves:
                raise InputError("it is the size that breaks the promise")
            yield _A_MISSING_STEP * shortfall, reading.suspects(rng.choice(leaves), rng)


def _broken_rules(task: Task, route: Path) -> Iterator[tuple[int, Sequence[int]]]:
    board = task.board
    if not route:
        return
    if Task(board).fault(route):
        yield _A_MISSING_STEP, route
        return
    for rule in task.rules:
        if rule.fault(board, route) is None:
            continue
        if isinstance(rule, Bound):
            value = rule.measure.value(board, route)
            allowed = rule.allowed
            yield min(abs(value - bound) for bound in (allowed.min, allowed.max) if bound is not None), route
        else:  # the further the route gets, the better
            legal = next((last for last in range(len(route)) if rule.blocks(board, route[: last + 1])), None)
            if legal is None:
                yield 1, route
            else:
                yield 1 + len(route) - legal, [route[legal]]


def _rivals(space: Space, case: Case) -> Rating | None:
    """The fewer best paths the better, as long as there is one."""
    graph = space.referee.graph(case)
    promises = space.promises
    paths = [] if promises.broken_by_the_cells(case) else promises.two_best(case)
    if not paths:
        return None
    count = (graph and graph.count("paths")) or len(paths)
    return Rating((-count,), len(paths) == 1, sorted(set(paths[0]) ^ set(paths[-1])))
