"""The table of usual mistakes: those that apply to a problem, by its rules and its output."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise, permutations

from gridwalk.judge.exchange.outputs import Answer, Outputs
from gridwalk.judge.mistakes import searches
from gridwalk.judge.mistakes.mistake import MOST_CELLS, GridKind, Mistake, Mistaken, Nearness
from gridwalk.judge.referees.fields import answer_for
from gridwalk.judge.referees.grids import QUICK_CASE, GridReferee
from gridwalk.models.basics.errors import LimitReached, PuzzleError, quoted
from gridwalk.models.basics.grid import in_rows
from gridwalk.models.basics.ranges import Range
from gridwalk.models.board.directions import Direction
from gridwalk.models.formulas.tree import HEADING, states_in
from gridwalk.models.measures.totals import LENGTH, STEPS, SUM, TURNS
from gridwalk.models.number.measure import as_integer, in_base
from gridwalk.puzzle.boards import moves_of
from gridwalk.puzzle.exchange.table import COUNTS, ENDS, Case
from gridwalk.puzzle.formulas import objectives_in
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.shapes import misplaced_cells
from gridwalk.puzzle.tasks import task_of
from gridwalk.puzzle.traits import keys_in_force
from gridwalk.puzzle.translation import NAMED
from gridwalk.solver.search.state_graph import is_searched_by_states

SENTINEL = "a sentinel that is too small"
_USUAL_SENTINELS = (1000, 999, 100, 99, 9999, 10**4, 10**5, 10**6, 10**9)
_RIGHT_AND_DOWN = {(0, 1), (1, 0)}
_MOST_WAYS = 4
_MOST_MOVES = 16
_ONE_OFF = ((0, 1), (0, -1), (1, 0), (-1, 0))
_RARE = 16


def usual_mistakes(referee: GridReferee) -> list[Mistake]:
    """Where several would give the same answers, the likelier comes first."""
    mistakes = [*_misreadings(referee), *_wrong_moves(referee), *_wrong_searches(referee), *_wrong_numbers(referee)]
    return sorted(mistakes, key=lambda mistake: not mistake.is_sure)


def _misreadings(referee: GridReferee) -> Iterator[Mistake]:
    """The program solves another problem."""
    own = referee.template
    for words, is_sure, keys in _other_keys(own, referee.outputs):
        with suppress(PuzzleError):
            other = referee.under(**keys)
            if other.template != own:
                yield Mistake(referee, words, [partial(_quick_answer, other)], is_sure=is_sure)
    for name in referee.outputs.inputs.amounts:
        if not isinstance(dict(own.let).get(name), str) and name != "floors":
            for by in (1, -1):
                yield _of_cases(referee, f"a budget off by one: {name} {by:+}", [partial(_off_by, name, by)])
    objectives = objectives_in(own)
    if objectives and objectives[0].measure.is_spelled and not referee.outputs.counts:
        by_length = referee.under(objective=[f"{own.objective[0][:3]}-length", *own.objective])
        forms = [partial(_by_path_of, by_length, referee)]
        yield Mistake(referee, "comparing lengths with their leading zeros", forms, lead=_among_zeros, effort=_RARE)
    swaps = [_ends_swapped, _sides_swapped, lambda case: _sides_swapped(_ends_swapped(case))]
    yield replace(_of_cases(referee, "swapping rows and columns", swaps), is_sure=False)


def _other_keys(own: Puzzle, outputs: Outputs) -> Iterator[tuple[str, bool, dict[str, object]]]:
    """Each misreading's words, whether it is sure to be a mistake, and the keys that it changes."""
    carried = outputs.inputs.names
    if {move[:2] for move in moves_of(own) if move.kind == "move"} > _RIGHT_AND_DOWN:
        yield "only moving right and down", True, {"moves": sorted(_RIGHT_AND_DOWN)}
    for key, traits in keys_in_force(own).items():
        if traits.role in ("constraint", "board") and key not in (*ENDS, *carried, "require"):
            yield f"leaving out the rule {key}", True, {key: None}
            allowed = getattr(own, key)
            if isinstance(allowed, Range):
                for by in (1, -1):
                    shifted = {side: bound + by for side, bound in allowed if bound is not None}
                    yield f"a budget off by one: {key} {by:+}", True, {key: shifted}
    for text in own.require:
        yield f"leaving out the rule {quoted(text, 80)}", True, {"require": [it for it in own.require if it != text]}
    for name, value in own.let:
        if isinstance(value, int) and name not in carried:
            for by in (1, -1):
                yield f"a budget off by one: {name} {by:+}", True, {"let": dict(own.let) | {name: value + by}}
    if task_of(own).may_grow:  # only then does it matter whether a walk may cross itself
        words = "never entering a cell twice" if own.revisits else "entering a cell twice"
        yield words, False, {"revisits": not own.revisits}
    objectives = objectives_in(own)
    if objectives and objectives[0].measure == SUM:
        for end in ("first", "last"):
            stages = [f"{'max' if objectives[0].maximize else 'min'} sum - {end}", *own.objective[1:]]
            yield f"leaving out the {end} cell", True, {"objective": stages}


def _wrong_moves(referee: GridReferee) -> Iterator[Mistake]:
    """A slip in the table of moves: one is missing, or is off by a row or a column."""
    moves = moves_of(referee.template)
    if not 1 < len(moves) <= _MOST_MOVES or any(move.kind != "move" for move in moves):
        return

    @cache
    def with_only(*shifts: tuple[int, int]) -> GridReferee:
        return referee.under(moves=shifts)

    def answer(shifts: list[tuple[int, int]], case: Case) -> Answer:
        return _quick_answer(with_only(*shifts), case)

    for move in moves:
        others = [(other.down, other.right) for other in moves if other != move]
        beside = [(move.down + down, move.right + right) for down, right in _ONE_OFF]
        slips = [[*others, shift] for shift in beside if shift not in (*others, (0, 0))]
        if "moves" in referee.outputs.names:  # a wrong move has no letter
            slips = []
        forms = [partial(answer, shifts) for shifts in (others, *slips)]
        words = f"a missing or wrong move: [{move.down}, {move.right}]"
        yield Mistake(referee, words, forms, lead=partial(_uses_of, referee, move), effort=2)


def _uses_of(referee: GridReferee, move: Direction, case: Case) -> Nearness:
    """The more often a best path takes the move, and the longer it is, the likelier it cannot do without."""
    path = referee.solved(case).path or ()
    board = referee.task(case).board
    uses = sum(board.direction(a, b) == move for a, b in pairwise(path))
    return Nearness((uses, len(path)), path) if uses else Nearness((0,), likelier_on="winding")


def _quick_answer(referee: GridReferee, case: Case, work: float = QUICK_CASE) -> Answer:
    if case.area > MOST_CELLS:
        raise LimitReached("the case is too large to solve again")
    referee.solved(case, work)
    return referee.answer(case)


def _by_path_of(other: GridReferee, referee: GridReferee, case: Case) -> Answer:
    """The path is best under other objectives, but is printed as the problem asks."""
    _quick_answer(other, case, _RARE * QUICK_CASE)  # the longest paths take far longer to go through
    return answer_for(referee.outputs, referee.task(case), case, other.solved(case).path, {})


def _among_zeros(case: Case) -> Nearness:
    """It shows only where a long path must pass by the nearest digit, and so begins with more zeros than it need."""
    return Nearness(likelier_on="sparse")


def _of_cases(referee: GridReferee, words: str, changes: Sequence[Callable[[Case], Case]]) -> Mistake:
    def answer(change: Callable[[Case], Case], case: Case) -> Answer:
        other = change(case)
        if any(misplaced_cells(referee.keys(other))) or dict(other.amounts).get("divisible_by") == 0:
            raise PuzzleError("it has no meaning")
        return _quick_answer(referee, other)

    return Mistake(referee, words, [partial(answer, change) for change in changes])


def _off_by(name: str, by: int, case: Case) -> Case:
    return case.saying({name: int(dict(case.amounts)[name]) + by})


def _ends_swapped(case: Case) -> Case:
    return case._replace(start=case.start and case.start[::-1], end=case.end and case.end[::-1])


def _sides_swapped(case: Case) -> Case:
    """The same cells in the same order, but cut into rows of the other length."""
    return case._replace(rows=case.columns, columns=case.rows, grid=in_rows(case.entries, case.rows) or None)


def _wrong_searches(referee: GridReferee) -> Iterator[Mistake]:
    task = task_of(referee.template)
    if not is_searched_by_states(task):
        return
    ways = range(len(task.board.directions))
    orders = list(permutations(ways)) if len(ways) <= _MOST_WAYS else [tuple(ways), tuple(ways[::-1])]
    steps = [objective.measure.summands.step for objective in task.objectives[:1] if objective.measure.summands]
    states = {*states_in(*steps), *(state for memory in task.memories for state in memory.states)}
    if states:
        forms = [partial(searches.marking, searches.cells_alone, order) for order in (None, *orders)]
        # A case that shows it in every order of the moves is far rarer than one that shows it in a given order.
        words = "marking cells as seen whatever the state"
        for aimed_at in (forms, forms[1:2], forms[-1:]):
            yield replace(_of_searches(referee, words, aimed_at, likelier_on="forked"), effort=_RARE)
    tests = [test for memory in task.memories for test in memory]
    if HEADING in states or any("turn" in formula.ops for formula in (*steps, *tests)):
        for axis in (0, 1):
            forms = [partial(searches.marking, partial(searches.with_half_a_heading, axis), None)]
            words = "marking cells as seen with only a part of the direction"
            yield replace(_of_searches(referee, words, forms, minds_the_states=True), effort=_RARE, is_sure=False)
    if any(step.op != "constant" for step in steps):
        forms = [partial(searches.settling_early, by_cost, order) for by_cost in (False, True) for order in orders]
        yield replace(_of_searches(referee, "settling a cell when it is first reached", forms), effort=2)
    if any(min(direction[:2]) < 0 for direction in task.board.directions):
        forms = [partial(searches.in_passes, passes, both) for passes in (3, 1, 2, 4, 5) for both in (False, True)]
        yield _of_searches(referee, "too few passes over the grid", forms)


def _of_searches(
    referee: GridReferee,
    words: str,
    forms: Sequence[searches.Search],
    minds_the_states: bool = False,
    likelier_on: GridKind = "mixed",
) -> Mistake:
    def answer(search: searches.Search, case: Case) -> Answer:
        graph = referee.graph(case) if case.area <= MOST_CELLS else None
        if graph and graph.best()[1]:
            referee.meter.spend(3 * len(graph.vertices))
            found = search(graph)
            counts = {name: graph.count(COUNTS[name], found) for name in referee.outputs.counts}
            known = {name: total for name, total in counts.items() if total is not None}
            if known == counts:
                return answer_for(referee.outputs, graph.task, case, graph.walk(found), known)
        raise LimitReached("no contestant would search this case like that")

    def lead(case: Case) -> Nearness:
        graph = referee.graph(case)
        if graph is None:
            return Nearness()
        return searches.nearness(forms[0], graph, minds_the_states)._replace(likelier_on=likelier_on)

    return Mistake(referee, words, [partial(answer, search) for search in forms], lead=lead)


def _wrong_numbers(referee: GridReferee) -> Iterator[Mistake]:
    """The search is right, but not the number that comes of it."""
    puzzle, field = referee.template, referee.outputs.headline
    if field is None or not referee.has_plain_numbers:
        return
    objective = objectives_in(puzzle)[0] if field.name == "value" else None
    measure = objective.measure if objective else NAMED.get(field.name)
    modulus = field.modulus

    def changing(change: Callable[[int], int]) -> Mistaken:
        def answer(case: Case) -> Answer:
            right = referee.answer(case)
            if not right.has_path:
                return right
            number = referee.solved(case).totals.get(field.name) or as_integer(right.fields[field])
            is_same = change(number) == as_integer(right.fields[field])
            return right if is_same else Answer(True, {field: in_base(change(number))})

        return answer

    if modulus:
        words = f"forgetting the modulus, so that a count of {modulus} or more is not reduced"
        yield Mistake(referee, words, [changing(int)], sign=lambda right, got: (right - got) % modulus == 0)
        return
    too_many = "counting cells for steps" if measure == STEPS else "a step too many"
    too_few = "leaving out the first cell, or counting steps for cells" if measure == LENGTH else "a step too few"
    yield Mistake(referee, too_many, [changing(lambda number: number + 1)])
    yield Mistake(referee, too_few, [changing(lambda number: number - 1)])
    if objective and not objective.maximize:
        yield Mistake(referee, f"{SENTINEL}, such as 1000", [changing(partial(min, it)) for it in _USUAL_SENTINELS])
    is_bounded_by_the_cells = measure in (STEPS, LENGTH, TURNS) or field.name in ("count_ends", "count_cells")
    widths = [16] if is_bounded_by_the_cells else [64, 32, 16]
    for bits in widths:
        forms = [changing(partial(_wrapped, bits))]
        sign = partial(_is_wrapped, bits)
        yield Mistake(referee, f"an overflow at {bits} bits", forms, sign, is_sure=bits == 32)


def _wrapped(bits: int, number: int) -> int:
    half = 1 << bits - 1
    return (number + half) % (2 * half) - half


def _is_wrapped(bits: int, right: int, got: int) -> bool:
    return _wrapped(bits, right) != right and got != 0 and _wrapped(bits, right - got) == 0
