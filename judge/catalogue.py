"""Finding a problem by the name that a user gives it."""

import os
from collections.abc import Mapping, Sequence
from typing import Any

from gridwalk.formats.examples import shipped
from gridwalk.formats.reading import Format, read_input
from gridwalk.judge.hamilton import Hamilton
from gridwalk.judge.matrix import CONTEST_SIDE, Matrix
from gridwalk.judge.problem import Problem
from gridwalk.judge.variants import Variants, without_symbols
from gridwalk.models.errors import InputError, quoted
from gridwalk.models.grid import require_size


def problem_named(
    name: str,
    seconds: float | None,
    workers: int | None,
    changes: Mapping[str, object] | None = None,
    format: Format | None = None,
    size: tuple[int, int] | None = None,
    values: Sequence[int] | None = None,
    skipped: int | None = None,
) -> Problem[Any]:
    """`matrix`, `hamilton`, or a puzzle file."""
    if name.lower() in ("matrix", "hamilton") and (changes or values):
        raise InputError(f"{name} has the contest's rules and values; for others, give a puzzle file as the problem")
    if name.lower() == "hamilton":
        if size:
            raise InputError("--size does not apply to hamilton, whose cases are sizes")
        return Hamilton(seconds, workers)
    if name.lower() == "matrix":
        rows, columns = size or (CONTEST_SIDE, CONTEST_SIDE)
        require_size(rows, columns)
        if rows != columns:
            raise InputError("a matrix is square, so --size takes one side")
        return Matrix(seconds, workers, rows)
    if not (os.path.lexists(name) or name in shipped() or name == "-"):
        raise InputError(f"a problem is matrix, hamilton or a puzzle file, but there is no file {quoted(name, 200)}")
    source = read_input(name, format, changes, skipped)
    if source.puzzle is None:
        raise InputError(f"{name} is contest input, not a puzzle file; name the problem as {source.format}")
    return Variants(seconds, workers, without_symbols(source.puzzle), size, values)
