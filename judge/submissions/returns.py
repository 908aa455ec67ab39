"""What a Python function returns, as an answer."""

import re
from fractions import Fraction
from functools import partial
from numbers import Real
from typing import Any

from gridwalk.judge.exchange.notation import Notation, line_text
from gridwalk.judge.exchange.outputs import Answer
from gridwalk.judge.problems.problem import Problem
from gridwalk.judge.referees.checking import answer_lines
from gridwalk.models.basics.grid import is_pairs
from gridwalk.models.number.measure import in_base
from gridwalk.puzzle.exchange.fields import Field
from gridwalk.puzzle.exchange.table import PATH_FORMS, Case
from gridwalk.puzzle.formulas import objectives_in
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.showing.answers import NO_PATH


def as_answer(problem: Problem, case: Case, value: Any) -> Answer | None:
    """None for no path; a number, a path, or a tuple of the output's fields; or the output's text."""
    outputs = problem.outputs
    value = value.tolist() if hasattr(value, "tolist") else value
    fields = outputs.claims[True]
    if value is None or value is False or (isinstance(value, str) and value == NO_PATH and fields):
        return Answer(False)
    if value is True:
        return None if fields else Answer(True)
    if isinstance(value, str) and (answers := _as_output(problem, case, value)):
        return answers
    text_of = partial(_as_text, outputs.notation)
    if isinstance(value, tuple) and len(value) == len(fields) and not _is_cells(value):
        texts = [text_of(field, part) for field, part in zip(fields, value, strict=True)]
        return None if None in texts else Answer(True, dict(zip(fields, map(str, texts), strict=True)))
    if outputs.headline and (number := text_of(outputs.headline, value)):
        right = problem.referee.answer(case).fields.get(outputs.headline, "")
        if not isinstance(value, str) and outputs.headline.name == "value":
            number = _spelled_as(problem.referee.keys(case), value, number, right)
        says_none = number == "".join(map(line_text, outputs.none.lines)).split(":")[-1].strip()
        if (says_none or outputs.none == outputs.output) and not problem.referee.answer(case).has_path:
            return Answer(False, {} if says_none else {outputs.headline: number})
        return Answer(True, {outputs.headline: number}, also_says_none=says_none)
    if not outputs.counts and case.grid:
        for field in (Field("cells"), Field("moves")):
            if (text := text_of(field, value)) is not None:
                return Answer(True, {field: text})
    return None


def _spelled_as(puzzle: Puzzle, value: Any, decimal: str, right: str) -> str:
    """An integer has no base, and no way to keep a walk's leading zeros."""
    if not objectives_in(puzzle)[0].measure.is_spelled:
        return decimal
    digits = in_base(int(value), puzzle.base)
    return right if right.lstrip("0") == digits else digits


def _as_output(problem: Problem, case: Case, text: str) -> Answer | None:
    lines = answer_lines(text)
    got, read = next(problem.outputs.read(lines, [case], [problem.referee.answer(case).has_path]))
    return got if read == len(lines) else None


def _as_text(notation: Notation, field: Field, value: Any) -> str | None:
    """The value as the field is written, if it can be."""
    if field.name == "moves":
        is_moves = isinstance(value, str) and set(value) <= set(notation.letters)
        return value.translate(str.maketrans(notation.letters, "UDLR")) if is_moves else None
    if field.name == "cells":
        return " ".join(f"{row},{column}" for row, column in value) if _is_cells(value) else None
    if field.name in PATH_FORMS:
        rows = value if field.name == "grid" else [value]
        is_rows = isinstance(rows, list | tuple) and all(isinstance(row, list | tuple) for row in rows)
        if not (is_rows and all(rows)):
            return None
        return "\n".join(" ".join(map(str, row)) for row in rows)
    if isinstance(value, str):
        return value if re.fullmatch(notation.value if field.name == "value" else "-?[0-9]+", value) else None
    if field.name == "value" and isinstance(value, Fraction | float) and re.fullmatch(notation.value, "1/2"):
        return str(value) if isinstance(value, Fraction) else f"{value:.9f}"
    is_whole = isinstance(value, Real) and not isinstance(value, bool) and value % 1 == 0
    return in_base(int(value)) if is_whole else None


def _is_cells(value: Any) -> bool:
    return is_pairs(value) and bool(value)
