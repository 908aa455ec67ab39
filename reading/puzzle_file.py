"""Puzzle files in TOML and JSON."""

import json
import re
import tomllib
from collections.abc import Mapping
from typing import Any

from gridwalk.models.basics.errors import InputError, PuzzleError, quoted
from gridwalk.models.basics.limits import MAX_PUZZLE_BYTES
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.text.cells import read_float
from gridwalk.puzzle.text.values import known_keys
from gridwalk.reading.changes import changed_keys
from gridwalk.reading.files.extremes import refuse_extremes
from gridwalk.reading.files.text import LineError, Text

_OPENS_LIKE_A_PUZZLE = re.compile(r"""\A\s*[{\[]|^[ \t]*["']?[A-Za-z_][\w.-]*(?:["']?[ \t]*=|"[ \t]*:)""", re.MULTILINE)
_JSON = re.compile(r'\A\s*(?:\{|\[(?![\[\s]*[A-Za-z]))|^[ \t]*"\w+"[ \t]*:', re.MULTILINE)
_SWITCH = re.compile(r"^([ \t]*[\w-]+[ \t]*=[ \t]*)(true|false)\b", re.MULTILINE | re.IGNORECASE)
_TOML_PLACE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")


def looks_like_puzzle(text: Text) -> bool:
    return _OPENS_LIKE_A_PUZZLE.search(text.content, 0, MAX_PUZZLE_BYTES) is not None


def read_puzzle(text: Text, changes: Mapping[str, object]) -> Puzzle:
    keys = parse(text)
    keys.pop("$schema", None)  # how a JSON file names its schema to an editor
    try:
        return Puzzle(**changed_keys(known_keys(keys, Puzzle.model_fields), changes))
    except PuzzleError as error:
        raise text.error(None if error.key in changes else _line_of(text, error), str(error)) from None


def parse(text: Text) -> dict[str, Any]:
    refuse_extremes(text)
    try:
        if _JSON.search(text.content):
            keys = json.loads(text.content, object_pairs_hook=_without_repeats, parse_float=read_float)
        else:
            content = _SWITCH.sub(lambda switch: switch[1] + switch[2].lower(), text.content)  # True is true
            keys = tomllib.loads(content, parse_float=read_float)
    except json.JSONDecodeError as error:
        raise text.error(error.lineno, f"not valid JSON: {error.msg}") from None
    except tomllib.TOMLDecodeError as error:
        raise _toml_error(text, str(error)) from None
    except PuzzleError as error:
        raise text.error(_line_of(text, error), str(error)) from None
    if not isinstance(keys, dict):
        raise text.error(1, "a puzzle in JSON is an object with keys, and a grid is a list of rows")
    return keys


def parse_value(written: str) -> object:
    """One TOML value. Raises `InputError` if it is not one."""
    keys = parse(Text("the value", f"value = {written}"))
    if len(keys) != 1:
        raise InputError(f"{quoted(written)} is not one value")
    return keys["value"]


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        if key in table:
            raise PuzzleError(f"the key {quoted(key)} is given twice", key)
        table[key] = value
    return table


def _toml_error(text: Text, message: str) -> LineError:
    place = _TOML_PLACE.search(message)
    line = int(place[1]) if place and place[1] else text.content.rstrip().count("\n") + 1
    cause = _TOML_PLACE.sub("", message)[:200]
    if cause == "Invalid value":
        cause += '; a word needs straight quotes, as in start = "left"'
    return text.error(line, f"not valid TOML: {cause}")


def _line_of(text: Text, error: PuzzleError) -> int | None:
    """The line of the error's key, or of its row where the grid is written a row to a line."""
    key = re.escape((error.key or "")[:100]).replace("_", "[_-]")
    found = re.search(rf"""(?:^|[{{,\[])[ \t]*["']?({key})["']?[ \t]*[=:\]]""", text.content, re.M | re.I)
    if not (error.key and found):
        return None
    line = text.content.count("\n", 0, found.start(1)) + 1
    opening, *below = text.content[found.end() :].split("\n")
    if error.row and opening.strip() in ('"""', "'''", "["):
        rows = [number for number, row in enumerate(below, line + 1) if row.strip()]
        first_row = next(filter(None, map(str.strip, below)), "")
        has_a_cell_a_line = opening.strip() == first_row == "["
        if error.row <= len(rows) and not has_a_cell_a_line:
            return rows[error.row - 1]
    return line


def schema() -> dict[str, Any]:
    """The JSON Schema of a puzzle file."""
    generated = Puzzle.model_json_schema()
    generated["properties"]["$schema"] = {"type": "string"}
    needs_a_grid = [{"required": ["grid"]}, {"required": ["size"]}]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **generated, "anyOf": needs_a_grid}
