"""A contest's own samples. They test the user's description of the problem, before it tests their program."""

import re
from pathlib import Path

from gridwalk.judge.problems.problem import Problem
from gridwalk.models.basics.errors import InputError, quoted
from gridwalk.puzzle.exchange.table import Case
from gridwalk.reading.files.text import Text, read_text

_AT_FAULT = "The problem file is at fault, so no program is blamed"


def read_samples(problem: Problem, folder: str) -> list[list[Case]]:
    """The cases of each `.in` file. Raises `InputError` if one cannot be read, or Gridwalk answers it otherwise."""
    try:
        files = {file.with_suffix(file.suffix.lower()): file for file in Path(folder).iterdir()}
    except (OSError, ValueError) as error:
        raise InputError(f"{folder}: the samples cannot be read: {getattr(error, 'strerror', error)}") from None
    inputs = sorted((file for file in files if file.suffix == ".in" and not file.name.startswith(".")), key=_in_order)
    if not inputs:
        raise InputError(f"{folder}: there is no sample; each is a file such as 1.in, with its 1.ans or 1.out")
    samples = []
    for file in inputs:
        answers = [files[answer] for ending in (".ans", ".out") if (answer := file.with_suffix(ending)) in files]
        samples.append(_checked(problem, files[file], answers[0] if answers else None))
    return [cases for cases in samples if cases]


def _in_order(file: Path) -> list[str]:
    return [part.zfill(20) for part in re.split("([0-9]+)", file.name)]


def _checked(problem: Problem, file: Path, answer: Path | None) -> list[Case]:
    text = read_text(str(file))
    try:
        cases = problem.read(text)
    except InputError as error:
        raise InputError(f"{error}. {_AT_FAULT}") from None
    for number, case in enumerate(cases, 1):
        if promise := problem.broken_promise(case):
            raise InputError(f"{file}: case {number} breaks the promise {quoted(promise, 200)}. {_AT_FAULT}")
    marked = answer and problem.mark(cases, read_text(str(answer)).content)
    if marked and not marked.verdict.ok:
        if cases:
            problem.referee.confirm(cases[marked.index])
        raise InputError(f"{answer}: Gridwalk answers {file.name} otherwise: {marked.verdict.reason}. {_AT_FAULT}")
    written = _filled(Text("", problem.inputs.write(cases)))
    for (line, theirs), (_, ours) in zip(_filled(text), written, strict=False):
        if len(theirs.split()) != len(ours.split()) and "json" not in problem.inputs.names:
            raise text.error(line, f"this is {quoted(theirs)}, where the template writes {quoted(ours)}. {_AT_FAULT}")
    return cases


def _filled(text: Text) -> list[tuple[int, str]]:
    return [(number, line.strip()) for number, line in text.lines() if line.strip()]
