"""The keys that hold formulas, as tidy text. They are parsed once the puzzle's names are known."""

import re
from typing import Annotated

from pydantic import Field, WithJsonSchema

from gridwalk.models.basics.errors import PuzzleError, quoted, suggestion
from gridwalk.puzzle.text.values import one_or_more

_MEASURES = ("number", "sum", "length", "turns", "steps", "first", "last")
OBJECTIVE_NAMES = [f"{way}-{measure}" for measure in _MEASURES for way in ("max", "min")]


def as_objective(written: object) -> str:
    """A name such as `min-steps`, or `max` or `min` and a formula."""
    text = " ".join(written.split()) if isinstance(written, str) else ""
    if re.match("(max|min) ", text, re.IGNORECASE):
        return text[:3].lower() + text[3:]
    if (name := text.lower().replace("_", "-")) not in OBJECTIVE_NAMES:
        hint = suggestion(name, OBJECTIVE_NAMES)
        raise PuzzleError(f"{quoted(written)} is not known; {hint} (or write max or min, a space and a formula)")
    return name


def split_at_commas(written: str) -> list[str]:
    """Only at those outside brackets and quotes."""
    parts = [""]
    depth = 0
    for piece in re.findall(r"""'[^']*'|"[^"]*"|.""", written, re.DOTALL):
        depth += (piece in "([{") - (piece in ")]}")
        if piece == "," and depth == 0:
            parts.append("")
        else:
            parts[-1] += piece
    return [part for part in parts if part.strip()]


def _as_stages(written: object) -> list[str]:
    """A comma separates stages, in a file and in Python as in a flag."""
    stages = split_at_commas(written) if isinstance(written, str) else []
    return list(map(as_objective, stages)) or [as_objective(written)]


def _as_requirement(written: object) -> list[str]:
    if not isinstance(written, str):
        raise PuzzleError(f"expected a formula in quotes, not {quoted(written)}")
    return [" ".join(written.split())]


_Objective = (
    Annotated[str, WithJsonSchema({"enum": OBJECTIVE_NAMES, "type": "string"})]
    | Annotated[str, Field(pattern="^(max|min)( |-.*,)")]
)
ObjectiveKey = Annotated[tuple[str, ...], one_or_more(_Objective, _as_stages)]
RequireKey = Annotated[tuple[str, ...], one_or_more(str, _as_requirement)]
