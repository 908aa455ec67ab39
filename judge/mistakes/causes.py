"""The likely cause of a wrong answer on a grid. One is named only on evidence."""

from collections.abc import Sequence
from functools import cache

from gridwalk.judge.exchange.outputs import Answer
from gridwalk.judge.mistakes.mistake import Mistake, Mistaken
from gridwalk.judge.mistakes.table import SENTINEL
from gridwalk.judge.referees.checking import value_line
from gridwalk.judge.referees.grids import GridReferee
from gridwalk.judge.referees.referee import Evidence
from gridwalk.models.basics.errors import InputError, LimitReached
from gridwalk.models.measures.totals import LENGTH
from gridwalk.models.number.measure import as_integer
from gridwalk.models.objectives import Objective
from gridwalk.puzzle.formulas import objectives_in
from gridwalk.puzzle.text.exchange import Case
from gridwalk.puzzle.text.fields import Field
from gridwalk.questions import reference

_MOST_CONTROLS = 40
_MOST_DIGITS = 300
_FEWEST_RIGHT = 5

Said = list[tuple[Case, Answer]]
"""Cases, with what the program says about each."""


def likely_cause(
    referee: GridReferee, mistakes: Sequence[Mistake], case: Case, got: Answer, evidence: Evidence
) -> str | None:
    field, right = referee.outputs.headline, referee.answer(case)
    texts = [answer.fields.get(field, "") if field else "" for answer in (right, got)]
    if referee.has_plain_numbers and all(0 < len(text) <= _MOST_DIGITS for text in texts):
        for mistake in mistakes:
            if mistake.sign and int(texts[0]) != int(texts[1]) and mistake.sign(*map(int, texts)):
                return f"the two numbers point to {mistake.words}"
        if cause := _in_the_digits(referee, case, *texts):
            return cause
    if _is_same(field, right, got):
        return None

    @cache
    def said() -> Said:
        controls = evidence.controls()
        controls = controls[:: 1 + len(controls) // _MOST_CONTROLS]
        return list(zip(controls, evidence.answers(controls) or (), strict=False)) if controls[1:] else []

    for mistake in mistakes:
        for form in mistake.forms:
            if _fits(field, form, [(case, got)], strictly=True) and said() and _fits(field, form, said()):
                return f"its answers are exactly those of {mistake.words}"
    return _a_sentinel(referee, [(case, got), *said()])


def _fits(field: Field | None, mistaken: Mistaken, said: Said, strictly: bool = False) -> bool:
    """Where the mistake leads off the grid, there is no telling what a program does."""
    for case, got in said:
        try:
            if not _is_same(field, mistaken(case), got):
                return False
        except (InputError, LimitReached):
            if strictly:
                return False
    return True


def _is_same(field: Field | None, answer: Answer, got: Answer) -> bool:
    if not answer.has_path:
        return got.also_says_none or not got.has_path
    return got.has_path and (field is None or answer.fields[field] == got.fields.get(field))


def _a_sentinel(referee: GridReferee, said: Said) -> str | None:
    """It is right on every case whose minimum is small, and too low wherever it is wrong."""
    field, objectives = referee.outputs.headline, objectives_in(referee.template)
    if field is None or field.name != "value" or objectives[0].maximize or not referee.has_plain_numbers:
        return None
    worths: dict[bool, list[int]] = {True: [], False: []}
    for case, got in said:
        right = referee.answer(case)
        if right.worth is not None:
            if as_integer(got.fields.get(field, str(right.worth))) > right.worth:
                return None
            worths[_is_same(field, right, got)].append(right.worth)
    if len(worths[True]) < _FEWEST_RIGHT or min(worths[False], default=0) <= sorted(worths[True])[-2]:
        return None
    return f"it is wrong only where the answer is {min(worths[False])} or more, as with {SENTINEL}"


def _in_the_digits(referee: GridReferee, case: Case, expected: str, got: str) -> str | None:
    task, field = referee.task(case), referee.outputs.headline
    if field and field.name == "value" and task.objectives[0].measure.is_spelled:
        if got == expected.lstrip("0"):
            return "leading zeros are dropped"
        by_length = task.with_objectives(Objective(LENGTH, task.objectives[0].maximize), task.objectives[0])
        may_be_by_length = got[0] == "0" and len(got) >= len(expected)
        if may_be_by_length and got == value_line(task, reference.best(by_length, referee.budget()).path):
            return "lengths are compared with their leading zeros"
    right, given = int(expected), int(got)
    if right != given and abs(right) > 2**53 and float(right) == float(given):
        return "the answer is right in its first 53 bits only, as if it went through a double"
    if abs(right) >= 2**64 and 2**59 < abs(given) < 2**64:
        is_digits = task.board.has_digits and not task.board.revisits and got.isdigit()
        if not (is_digits and reference.walk_spelling(task, got, referee.budget())):
            return "the answer needs more than 64 bits and the output only just fits them, as after an overflow"
    return None
