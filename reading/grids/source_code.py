"""An array pasted from JavaScript, Java, C, C++, Rust, Go or Python, as a plain list in square brackets."""

import re

from gridwalk.models.basics.limits import MAX_PUZZLE_BYTES
from gridwalk.puzzle.puzzle import Puzzle

QUOTED = r"""("(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
_COMMENT = re.compile(rf"{QUOTED}|//[^\n]*+|/\*[^*]*+(?:\*(?!/)[^*]*+)*+\*/")
_PYTHON_COMMENT = re.compile(rf"{QUOTED}|(?<![^\s,])#[^\n]*+")
_DECLARATION = re.compile(r"\s*+([A-Za-z_][\w \t:;<>,&*'\[\]]{0,200}+)=\s*+")
_SPELLING = re.compile(rf"{QUOTED}|vec!|&(?=\[)|new \w++ ?(?:\[,?\])++|(?:\[\])++\w++|\.to_vec\(\)|[{{}}]")
_OPENING = re.compile(r"\s*+(?:\{\s*+\{|vec!|new \w++ ?\[)")
_WHOLE = re.compile(r"\s*+(?:(?:\w++\.)?array\()?\[[^=]*\][);\s]*+")


def as_plain_list(text: str) -> str:
    """The text as it is, unless all of it is one array. A puzzle's own key before the `=` makes it a puzzle file."""
    if len(text) > MAX_PUZZLE_BYTES or not ("[" in text or "{" in text):
        return text
    code = _COMMENT.sub(lambda found: found[1] or "", text)
    if "," in code:  # without commas, # may be a wall as NumPy prints it
        code = _PYTHON_COMMENT.sub(lambda found: found[1] or "", code)
    if declared := _DECLARATION.match(code):
        if declared[1].strip().lower() in Puzzle.model_fields and not code.rstrip().endswith(";"):
            return text
        code = code[declared.end() :]
    elif not _OPENING.match(code) and code == text:
        return text
    plain = _SPELLING.sub(lambda found: found[1] or {"{": "[", "}": "]"}.get(found[0], ""), code)
    may_be_a_table = ":" in plain and not declared
    return plain if _WHOLE.fullmatch(re.sub(QUOTED, "", plain)) and not may_be_a_table else text
