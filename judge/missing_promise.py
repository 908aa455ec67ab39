"""Before a program is blamed: the promises that contests usually make, and that this file may lack."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache

from gridwalk.judge.problems.problem import Problem
from gridwalk.judge.promises.keeping import Promises
from gridwalk.models.basics.errors import InputError, short
from gridwalk.puzzle.exchange.table import Case
from gridwalk.puzzle.legend import legend_of
from gridwalk.questions.thinning import fewest

_INSIDE = "1 < {0}.row < rows and 1 < {0}.column < columns"
_FEW_SYMBOLS = 4
"""Among more, a cell's symbol is a price or a height, and no kind of ground."""


def missing_promise(
    problem: Problem, failed: Sequence[Case], known: Sequence[Case], passes: Callable[[Problem], bool]
) -> str | None:
    """One that every failed case breaks, that the `known` inputs keep, and under which the program passes."""
    own, narrower = problem.promises, problem.narrower
    if own is None or narrower is None:
        return None
    fails_as_it_is = cache(lambda: not passes(problem))  # or a rare fault would pass any trial by luck

    def is_enough(texts: Sequence[str], values: Sequence[int] | None = None) -> bool:
        with suppress(InputError):
            return passes(narrower(texts, values)) and fails_as_it_is()
        return False

    shown = _values_in(Case.of(legend_of(own.referee.template).written), *known)
    unshown = sorted(_values_in(failed[0]) - shown)
    may_be_the_values = shown and not problem.has_stated_values and all(_values_in(case) - shown for case in failed)
    if may_be_the_values and is_enough([], sorted(shown)):
        listed = ",".join(map(str, sorted(shown)))
        cause = f"it fails only on values that neither the file nor a sample shows, such as {unshown[0]}"
        return f"{cause}; if the contest has no others, say --values={short(listed, 200)}"
    likely = _kept_by(own, known)

    def explain_all(texts: Sequence[str]) -> bool:
        return all(map(Promises(texts, own.referee).broken_by, failed))

    broken = [text for text in likely if explain_all([text])]
    needed = next(([text] for text in broken if is_enough([text])), [])
    if not needed and len(likely) > 1 and explain_all(list(likely)) and is_enough(list(likely)):
        needed, _ = fewest(list(likely), lambda texts: explain_all(texts) and is_enough(texts))
    if not needed:
        return None
    where = ", or ".join(likely[text] for text in needed)
    line = promise_line([*own.texts, *needed])
    return f"it fails only where {where}; if the contest rules that out, [exchange] needs: {line}"


def promise_line(texts: Sequence[str]) -> str:
    """As a puzzle file has it."""
    return f"promise = {json.dumps(texts if texts[1:] else texts[0], ensure_ascii=False)}"


def _values_in(*cases: Case) -> set[int]:
    return {entry for case in cases for entry in case.entries if isinstance(entry, int)}


def _kept_by(own: Promises, known: Sequence[Case]) -> dict[str, str]:
    """The usual promises that the file lacks, each with words for what it rules out."""
    likely = {}
    if known:
        for words, text in _usual(own, known[0]):
            with suppress(InputError):
                if text not in own.texts and not any(map(Promises([text], own.referee).broken_by, known)):
                    likely[text] = words
    return likely


def _usual(promises: Promises, sample: Case) -> Iterator[tuple[str, str]]:
    """What the program may not expect, and the promise that rules it out."""
    if promises.referee.outputs.claims[True]:  # otherwise whether there is a path is the very question
        yield "there is no path", "path"
    if promises.referee.template.genre:
        yield "there are several solutions", "unique"
        return
    reading = promises.reading(sample)
    ends = {end: cells[0] for end, cells in reading.ends.items() if len(cells) == 1}
    if len(set(reading.board.written)) <= _FEW_SYMBOLS and ends:
        yield (
            "an end shows another symbol than in the file",
            " and ".join(f"{end}.symbol == {reading.board.symbol(c)!r}" for end, c in ends.items()),
        )
    if len(ends) == 2:
        yield "the start is the end", "first.row != last.row or first.column != last.column"
    yield "an end, or another open cell, is on the rim", "border"
    if ends:
        yield "an end is on the rim", " and ".join(map(_INSIDE.format, ends))
