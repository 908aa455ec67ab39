"""A list of rows in brackets: JSON, an array as NumPy prints it, or one from source code."""

import ast
import json
import re
import warnings
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from gridwalk.models.basics.limits import MAX_PUZZLE_BYTES
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.text.cells import EXPONENT, read_float
from gridwalk.puzzle.text.rows import read_grid
from gridwalk.puzzle.text.splitting import Layout
from gridwalk.reading.files.extremes import refuse_extremes
from gridwalk.reading.files.text import Text

QUOTED = r"""("(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
_COMMENT = re.compile(rf"{QUOTED}|//[^\n]*+|/\*[^*]*+(?:\*(?!/)[^*]*+)*+\*/")
_PYTHON_COMMENT = re.compile(rf"{QUOTED}|(?<![^\s,])#[^\n]*+")
_DECLARATION = re.compile(r"\s*+([A-Za-z_][\w \t:;<>,&*'\[\]]{0,200}+)=\s*+")
_SPELLING = re.compile(rf"{QUOTED}|vec!|&(?=\[)|new \w++ ?(?:\[,?\])++|(?:\[\])++\w++|\.to_vec\(\)|[{{}}]")
_ARRAY_OPENING = re.compile(r"\s*+(?:\{\s*+\{|vec!|new \w++ ?\[)")
_WHOLE = re.compile(r"\s*+(?:(?:\w++\.)?array\()?\[[^=]*\][);\s]*+")

_OPENING = re.compile(r"""\s*+(?:(?:\w+\.)?array\()?(?=\[\s*+(?:\[(?![A-Za-z]\w*\]\]\s*\n)|["']))""")
_CLOSING = re.compile(r"[;,)\s]*+(?:(?:shape=\([\d, ]*\)|dtype=[\w'<>.]+)[,)\s]*+)*+")
_FLOAT = re.compile(rf"{QUOTED}|(?<![\w.]){EXPONENT.pattern}")
_AS_NUMPY_PRINTS = re.compile(r"[+-]?[0-9]\.[0-9]*e[+-][0-9]{2,}")
_NUMPY_IS_EXACT_BELOW = 10**9  # it prints nine digits
_PRINTED = re.compile(r"\[(?:\s*+\[[^\[\],]*+\])++\s*+\]")

NumberedRows = Sequence[tuple[int | None, Any]]
"""Each row, with its line where that is known."""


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
    elif not _ARRAY_OPENING.match(code) and code == text:
        return text
    plain = _SPELLING.sub(lambda found: found[1] or {"{": "[", "}": "]"}.get(found[0], ""), code)
    may_be_a_table = ":" in plain and not declared
    return plain if _WHOLE.fullmatch(re.sub(QUOTED, "", plain)) and not may_be_a_table else text


def is_array(text: Text) -> bool:
    return _OPENING.match(as_plain_list(text.content)) is not None


def read(text: Text, layout: Layout, may_have_header: bool) -> NumberedRows | None:
    text = Text(text.name, as_plain_list(text.content))
    if not (opening := _OPENING.match(text.content)):
        return None
    refuse_extremes(text)
    end = text.content.rfind("]") + 1
    body = text.content[opening.end() : end]
    if re.search(r"""(?<![.#"'])\s\.\.\.[\s,]""", body) and not re.search("[\"']", body):
        raise text.error(None, "NumPy has left cells out, as '...' shows; save the array with numpy.savetxt")
    is_by_numpy = "array(" in opening[0] or _PRINTED.fullmatch(body) is not None
    rows = _parsed(_FLOAT.sub(lambda found: found[1] or _in_full(found[0], is_by_numpy), body))
    if rows is None or not _CLOSING.fullmatch(text.content, end):
        raise text.error(None, "this is not a complete list of rows, as JSON, NumPy or source code write one")
    return [(None, row) for row in read_grid(rows, layout)]


def texts_in(text: Text) -> list[str]:
    """The rows of an array, if each is one text."""
    content = as_plain_list(text.content)
    if not re.search("[\"']", content):
        return []
    rows = _parsed(content[content.find("[") : content.rfind("]") + 1])
    are_texts = isinstance(rows, list) and all(isinstance(row, str) for row in rows)
    return rows if are_texts else []


def _in_full(written: str, is_by_numpy: bool) -> str:
    """A float with an exponent as an integer, if it is exactly one. Otherwise it is quoted, to be refused as a cell."""
    number = read_float(written)
    is_printed = is_by_numpy and _AS_NUMPY_PRINTS.fullmatch(written)
    if isinstance(number, int) and (abs(number) < _NUMPY_IS_EXACT_BELOW or not is_printed):
        return str(number)
    return f'"{written}"'


def _parsed(body: str) -> Any:
    if _PRINTED.fullmatch(body):  # Python would join 'a' 'b', and subtract in 3 -2
        words = (row.split() for row in re.findall(r"\[([^\[\]]*)\]", body))
        return [[re.sub(r"^(['\"])(.*)\1$|^(-?\d+)\.$", r"\2\3", word) for word in row] for row in words]
    with suppress(ValueError):
        return json.loads(body)
    with (
        suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError),
        warnings.catch_warnings(action="ignore"),
    ):
        if not re.search(r"""['"]\s+['"]""", re.sub(r"""(['"]) \1""", "", body) if "," in body else body):
            return ast.literal_eval(body)
    return None
