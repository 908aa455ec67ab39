"""The referee of the hamilton problem."""

from bisect import bisect_left
from collections.abc import Callable

from gridwalk.judge.exchange.outputs import Answer
from gridwalk.judge.referees.checking import ACCEPTED, wrong
from gridwalk.judge.referees.referee import Evidence, Referee
from gridwalk.models.result import Verdict
from gridwalk.puzzle.classics import hamilton_keys, tour_rule
from gridwalk.puzzle.exchange.table import Case
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.questions.tours import compared_with_rule, model_tour, yes_or_no

_CONFIRMED_CELLS = 900
_SMALL_SIDE = 100
_ANSWERS = {exists: Answer(exists) for exists in (False, True)}
_LIMITS = {
    15: "16 bits with a sign",
    16: "16 bits",
    31: "32 bits with a sign",
    32: "32 bits",
    53: "the 53 bits of a double",
    63: "64 bits with a sign",
    64: "64 bits",
}


class TourReferee(Referee):
    def puzzle(self, case: Case) -> Puzzle:
        return Puzzle(**hamilton_keys(case[:2]))

    def solve(self, case: Case) -> Answer:
        return _ANSWERS[tour_rule(case.rows, case.columns)[0]]

    def confirm(self, case: Case) -> None:
        if _product(case) <= _CONFIRMED_CELLS:
            compared_with_rule(model_tour(case[:2], "cpsat", self.budget()))

    def mark(self, case: Case, got: Answer) -> Verdict:
        exists, reason = tour_rule(case.rows, case.columns)
        if got.has_path == exists:
            return ACCEPTED
        return wrong(
            f"{case.rows} by {case.columns} should be {yes_or_no(exists)}, not {yes_or_no(not exists)}: {reason}"
        )

    def likely_cause(self, case: Case, got: Answer | None, evidence: Evidence) -> str | None:
        """The failing case is of some kind, and the program is right on every case that is not."""
        controls = evidence.controls
        if (
            _longer_side(case) > _SMALL_SIDE
            and (side := _threshold(_longer_side, case, controls, evidence)) > _SMALL_SIDE
        ):
            product = _threshold(_product, case, controls, evidence)
            if product > _SMALL_SIDE * side:  # a long side alone does no harm
                return f"it fails only when the product of the sides is {_in_words(product)}"
            return f"it fails only when a side is {_in_words(side)}"
        others = [each for each in controls if min(each[:2]) > 1]
        return "it fails only when a side is 1" if min(case[:2]) == 1 and others and evidence.passes(others) else None


def _longer_side(case: Case) -> int:
    return max(case.rows, case.columns)


def _product(case: Case) -> int:
    return case.rows * case.columns


def _threshold(size: Callable[[Case], int], failed: Case, controls: list[Case], evidence: Evidence) -> int:
    """The least size at which a case fails, by bisection. The program is right on all the controls below it."""
    below = sorted((case for case in controls if size(case) < size(failed)), key=size)
    if not below:
        return 0
    if evidence.passes(below):
        return size(failed)
    return size(
        below[bisect_left(range(len(below) - 1), True, key=lambda last: not evidence.passes(below[: last + 1]))]
    )


def _in_words(threshold: int) -> str:
    """Just past a power of two, a number that has wrapped round may still give the right answer by luck."""
    bits = threshold.bit_length() - 1
    if bits in _LIMITS and threshold - 2**bits <= max(8, 2**bits >> 10):
        return f"2^{bits} ({2**bits}) or more, which is past {_LIMITS[bits]}"
    return f"{threshold} or more"
