"""Before a program is blamed: the promises that contests usually make, and that this file may lack."""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from gridwalk.judge.problems.problem import Problem
from gridwalk.judge.promises.keeping import Promises
from gridwalk.models.basics.errors import InputError
from gridwalk.puzzle.text.exchange import Case

_INSIDE = "1 < {0}.row < rows and 1 < {0}.column < columns"
_FEW_SYMBOLS = 4
"""Among more, a cell's symbol is a price or a height, and no kind of ground."""


def missing_promise(
    problem: Problem, failed: Case, known: Sequence[Case], passes: Callable[[Problem], bool]
) -> str | None:
    """One that the failing case breaks, that the `known` inputs keep, and under which the program passes."""
    if (own := problem.promises) is None or problem.promising is None or not known:
        return None
    likely = {}
    for words, text in _usual(own, known[0]):
        with suppress(InputError):
            alone = Promises([text], own.referee)
            if text not in own.texts and not any(map(alone.broken_by, known)):
                likely[words] = text, alone.broken_by(failed) is not None
    trials = [{words: text} for words, (text, is_broken) in likely.items() if is_broken]
    for trial in trials + [{words: text for words, (text, _) in likely.items()}] * (bool(trials) and len(likely) > 1):
        with suppress(InputError):
            if passes(problem.promising(list(trial.values()))):
                trial = _fewest(problem.promising, trial, passes)
                texts = [*own.texts, *trial.values()]
                line = f"promise = {json.dumps(texts if texts[1:] else texts[0], ensure_ascii=False)}"
                where = ", or ".join(trial)
                return f"it fails only where {where}; if the contest rules that out, [exchange] needs: {line}"
    return None


def _fewest(
    promising: Callable[[list[str]], Problem], trial: dict[str, str], passes: Callable[[Problem], bool]
) -> dict[str, str]:
    for spare in list(trial):
        fewer = {words: text for words, text in trial.items() if words != spare}
        if fewer and passes(promising(list(fewer.values()))):
            trial = fewer
    return trial


def _usual(promises: Promises, sample: Case) -> Iterator[tuple[str, str]]:
    """What the program may not expect, and the promise that rules it out."""
    yield "there is no path", "path"
    if promises.referee.template.genre:
        yield "there are several solutions", "unique"
        return
    reading = promises.reading(sample)
    ends = {end: cells[0] for end, cells in reading.ends.items() if len(cells) == 1}
    if len(set(reading.board.written)) <= _FEW_SYMBOLS and ends:
        yield (
            "an end is blocked",
            " and ".join(f"{end}.symbol == {reading.board.symbol(c)!r}" for end, c in ends.items()),
        )
    if len(ends) == 2:
        yield "the start is the end", "first.row != last.row or first.column != last.column"
    yield "an end, or another open cell, is on the rim", "border"
    if ends:
        yield "an end is on the rim", " and ".join(map(_INSIDE.format, ends))
