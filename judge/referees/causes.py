"""Likely causes of a wrong answer on a grid. One is named only if it gives exactly what the program printed."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import permutations
from typing import Protocol

from gridwalk.judge.exchange.outputs import Answer, Outputs
from gridwalk.judge.referees.checking import value_line
from gridwalk.judge.referees.fields import answer_for
from gridwalk.judge.referees.referee import Evidence
from gridwalk.judge.referees.seen import marking_cells, spots_of
from gridwalk.models.basics.errors import LimitReached, PuzzleError
from gridwalk.models.basics.grid import in_rows
from gridwalk.models.measures.totals import LENGTH, STEPS, SUM
from gridwalk.models.objectives import Objective
from gridwalk.puzzle.boards import moves_of
from gridwalk.puzzle.formulas import objectives_in
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.tasks import task_of
from gridwalk.puzzle.text.exchange import Case
from gridwalk.puzzle.text.fields import Field
from gridwalk.puzzle.translation import NAMED
from gridwalk.questions import reference
from gridwalk.solver.common.budget import Budget


class Referee(Protocol):
    """What this needs of a `GridReferee`."""

    template: Puzzle
    outputs: Outputs
    budget: Callable[[], Budget]
    answer: Callable[[Case], Answer]

    def puzzle(self, case: Case) -> Puzzle: ...

    def under(self, **keys: object) -> "Referee": ...


Mistaken = Callable[[Case], Answer]
"""The answers of a program with some fault."""

_MOST_CONTROLS = 30
_MOST_DIGITS = 300
_MOST_WAYS = 4
_RIGHT_AND_DOWN = {(0, 1), (1, 0)}


def likely_cause(referee: Referee, case: Case, got: Answer, evidence: Evidence) -> str | None:
    field = referee.outputs.headline
    right, printed = (answer.fields.get(field, "") if field else "" for answer in (referee.answer(case), got))
    is_numbers = right and printed and max(len(right), len(printed)) <= _MOST_DIGITS
    if is_numbers and (slip := _in_the_arithmetic(referee, case, right, printed)):
        return slip
    asked = cache(lambda cases: evidence.answers(list(cases)) if len(cases) > 1 else None)
    for cause, mistaken in _misunderstandings(referee, field):
        with suppress(PuzzleError, LimitReached):
            if _is_same(field, mistaken(case), got) and not _is_same(field, referee.answer(case), got):
                controls = evidence.controls()
                controls = [it for it in controls[:: 1 + len(controls) // _MOST_CONTROLS] if _applies(mistaken, it)]
                answers = asked(tuple(controls))
                if answers and all(_is_same(field, mistaken(c), a) for c, a in zip(controls, answers, strict=True)):
                    return f"its answers are exactly those of {cause}"
    return None


def _applies(mistaken: Mistaken, case: Case) -> bool:
    """Where the fault leads off the grid, there is no telling what a program does."""
    with suppress(PuzzleError):
        return bool(mistaken(case))
    return False


def _is_same(field: Field | None, mistaken: Answer, got: Answer) -> bool:
    if not mistaken.has_path:
        return got.also_says_none or not got.has_path
    return got.has_path and (field is None or mistaken.fields[field] == got.fields.get(field))


def _misunderstandings(referee: Referee, field: Field | None) -> Iterator[tuple[str, Mistaken]]:
    puzzle = referee.template
    objective = next(iter(objectives_in(puzzle)), None)
    if {move[:2] for move in moves_of(puzzle) if move.kind == "move"} > _RIGHT_AND_DOWN:
        yield "only moving right and down", referee.under(moves=sorted(_RIGHT_AND_DOWN)).answer
    for swap in (_with_ends_swapped, _with_sides_swapped, lambda case: _with_sides_swapped(_with_ends_swapped(case))):
        yield "swapping rows and columns", lambda case, swap=swap: referee.answer(swap(case))  # type: ignore[misc]
    if "count" not in referee.outputs.names and spots_of(task := task_of(puzzle)):
        ways = range(len(task.board.directions))
        for order in permutations(ways) if len(ways) <= _MOST_WAYS else (ways, ways[::-1]):
            yield "marking cells as seen whatever the state", partial(_marking_cells, referee, order)
    if field is None or field.is_formula or puzzle.closed:
        return

    def shifted(by: int) -> Mistaken:
        def answer(case: Case) -> Answer:
            right = referee.answer(case)
            return Answer(True, {field: str(int(right.fields[field]) + by)}) if right.has_path else right

        return answer

    measure = objective.measure if objective and field.name == "value" else NAMED.get(field.name)
    if measure == STEPS:
        yield "counting cells for steps", shifted(1)
    if measure == LENGTH:
        yield "leaving out the first cell, or counting steps for cells", shifted(-1)
    if measure == SUM and objective and field.name == "value":
        for end in ("first", "last"):
            stages = [f"{'max' if objective.maximize else 'min'} sum - {end}", *puzzle.objective[1:]]
            with suppress(PuzzleError):
                yield f"leaving out the {end} cell", referee.under(objective=stages).answer


def _with_ends_swapped(case: Case) -> Case:
    return case._replace(start=case.start and case.start[::-1], end=case.end and case.end[::-1])


def _with_sides_swapped(case: Case) -> Case:
    """The same cells in the same order, but cut into rows of the other length."""
    entries = [entry for row in case.grid or () for entry in row]
    return case._replace(rows=case.columns, columns=case.rows, grid=in_rows(entries, case.rows) or None)


def _marking_cells(referee: Referee, order: Sequence[int], case: Case) -> Answer:
    if (spots := spots_of(task := task_of(referee.puzzle(case)))) is None:
        return referee.answer(case)
    return answer_for(referee.outputs, task, case, marking_cells(spots, referee.budget(), order), None)


def _in_the_arithmetic(referee: Referee, case: Case, expected: str, got: str) -> str | None:
    task, field = task_of(referee.puzzle(case)), referee.outputs.headline
    if field and field.name == "value" and task.objectives[0].measure.is_spelled:
        if got == expected.lstrip("0"):
            return "leading zeros are dropped"
        by_length = task.with_objectives(Objective(LENGTH, task.objectives[0].maximize), task.objectives[0])
        if (
            got[0] == "0"
            and len(got) >= len(expected)
            and got == value_line(task, reference.best(by_length, referee.budget()).path)
        ):
            return "lengths are compared with their leading zeros"
    right, given = int(expected), int(got)
    if right == given:
        return None
    if field and field.modulus and (right - given) % field.modulus == 0:
        return f"the answer is right modulo {field.modulus}, but it is not reduced"
    for bits in (32, 64):
        if abs(right) >= 2 ** (bits - 1) and given and (right - given) % 2**bits == 0:
            return f"the answer is right modulo 2^{bits}, so it overflows {bits} bits"
    if abs(right) > 2**53 and float(right) == float(given):
        return "the answer is right in its first 53 bits only, as if it went through a double"
    if abs(right) >= 2**64 and 2**59 < abs(given) < 2**64:
        is_digits = task.board.has_digits and not task.board.revisits and got.isdigit()
        if not (is_digits and reference.walk_spelling(task, got, referee.budget())):
            return "the answer needs more than 64 bits and the output only just fits them, as after an overflow"
    return None
