"""The likely cause of wrong answers on grids. One is named only if it explains every answer that is known."""

from collections.abc import Sequence

from gridwalk.judge.exchange.outputs import Answer
from gridwalk.judge.mistakes.mistake import Mistake, Mistaken
from gridwalk.judge.mistakes.table import SENTINEL
from gridwalk.judge.referees.grids import GridReferee
from gridwalk.judge.referees.referee import Said
from gridwalk.judge.referees.values import same_integer
from gridwalk.models.basics.errors import InputError, LimitReached
from gridwalk.puzzle.exchange.fields import Field
from gridwalk.puzzle.exchange.table import Case
from gridwalk.puzzle.formulas import objectives_in
from gridwalk.questions import oracle

_MOST_DIGITS = 300
_MOST_EXAMINED = 12
_FEWEST_EITHER_SIDE = _FEWEST_EXPLAINED = 3


def likely_cause(referee: GridReferee, mistakes: Sequence[Mistake], failures: Said, passes: Said) -> str | None:
    """The smallest failure comes first."""
    field, examined = referee.outputs.headline, failures[:_MOST_EXAMINED]
    signs = {_in_the_numbers(referee, mistakes, case, got) for case, got in examined}
    if len(signs) == 1 and None not in signs:
        return signs.pop()
    if any(_is_same(field, referee.answer(case), got) for case, got in failures):
        return None  # its number is right, and something else is wrong
    for mistake in mistakes:
        for form in mistake.forms:
            may_be = passes and _fits(field, form, failures[:_FEWEST_EXPLAINED], strictly=True)
            if may_be and _fits(field, form, [*failures, *passes]):
                return f"its answers are exactly those of {mistake.words}"
    return _a_sentinel(referee, failures, passes)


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
    return got.has_path and (field is None or same_integer(answer.fields[field], got.fields.get(field, "?")))


def _a_sentinel(referee: GridReferee, failures: Said, passes: Said) -> str | None:
    """It is right wherever the minimum is small, and gives one and the same answer wherever that is larger."""
    field = referee.outputs.headline
    objectives = objectives_in(referee.template)
    if field is None or field.name != "value" or objectives[0].maximize:
        return None
    right = {referee.answer(case).worth for case, _ in passes}
    wrong = {referee.answer(case).worth for case, _ in failures}
    if None in wrong or len({got.fields.get(field) for _, got in failures}) > 1:
        return None
    below = {worth for worth in right if worth is not None}
    above = {worth for worth in wrong if worth is not None}
    if min(len(below), len(above)) < _FEWEST_EITHER_SIDE or max(below) >= min(above):
        return None
    return f"it is wrong only where the answer is {min(above)} or more, as with {SENTINEL}"


def _in_the_numbers(referee: GridReferee, mistakes: Sequence[Mistake], case: Case, got: Answer) -> str | None:
    """What the right number and the printed one show by themselves."""
    field = referee.outputs.headline
    if field is None:
        return None
    expected = referee.answer(case).fields.get(field, "")
    printed = got.fields.get(field, "")
    if not referee.has_plain_numbers or not all(0 < len(text) <= _MOST_DIGITS for text in (expected, printed)):
        return None
    for mistake in mistakes:
        if mistake.sign and int(expected) != int(printed) and mistake.sign(int(expected), int(printed)):
            return f"the two numbers point to {mistake.words}"
    return _in_the_digits(referee, case, expected, printed)


def _in_the_digits(referee: GridReferee, case: Case, expected: str, got: str) -> str | None:
    if got == expected.lstrip("0") != expected:
        return "leading zeros are dropped"
    right, given = int(expected), int(got)
    if right != given and abs(right) > 2**53 and float(right) == float(given):
        return "the answer is right in its first 53 bits only, as if it went through a double"
    if abs(right) >= 2**64 and 2**59 < abs(given) < 2**64:
        task = referee.task(case)
        is_digits = task.board.has_digits and not task.board.revisits and got.isdigit()
        if not (is_digits and oracle.walk_spelling(task, got, referee.budget())):
            return "the answer needs more than 64 bits and the output only just fits them, as after an overflow"
    return None
