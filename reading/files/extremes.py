"""What would make a parser of JSON, TOML or Python slow or deep is refused before it starts."""

import re

from gridwalk.models.basics.limits import MAX_DIGITS, MAX_NESTING, MAX_PUZZLE_BYTES, MAX_VALUES
from gridwalk.reading.files.text import Text

# Strings and comments, so that what they hold is passed over, then what makes a parser slow or deep.
_TOKENS = re.compile(
    r'''"""(?s:.*?)(?:"""|\Z)|\'\'\'(?s:.*?)(?:\'\'\'|\Z)|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*'?|#.*'''
    rf"|(?P<mark>[\[\]{{}}.=,\n])|(?P<number>[0-9][0-9a-fA-FxXoO_]{{{2 * MAX_DIGITS},}})"
)


def refuse_extremes(text: Text) -> None:
    if len(text.content) > MAX_PUZZLE_BYTES:
        raise text.error(None, f"a puzzle file or an array is past the limit of {MAX_PUZZLE_BYTES >> 20} MB")
    depth = dots = commas = 0
    for token in _TOKENS.finditer(text.content):
        mark = token["mark"]
        if mark:
            depth += (mark in "[{") - (mark in "]}")
            dots = dots + 1 if mark == "." else 0  # each dot in a TOML key opens a table
            commas += mark in ",="
        if token["number"]:
            cause = f"a number is past the limit of {MAX_DIGITS} digits"
        elif depth + dots > MAX_NESTING:
            cause = f"lists and tables are nested past the limit of {MAX_NESTING} deep"
        elif commas > MAX_VALUES:
            cause = f"the file is past the limit of {MAX_VALUES:,} values"
        else:
            continue
        raise text.error(text.content.count("\n", 0, token.start()) + 1, cause)
