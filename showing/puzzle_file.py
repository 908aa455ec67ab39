"""A puzzle, written as a puzzle file."""

import json
from typing import Any

from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.puzzle import Puzzle, implied_keys


def write_puzzle(puzzle: Puzzle) -> str:
    """The puzzle as one line of JSON."""
    return json.dumps(_keys_of(puzzle))


def write_toml(puzzle: Puzzle) -> str:
    """For a puzzle whose keys are plain texts beside its grid, as `make` sets them."""
    grid = legend_of(puzzle).written
    keys = _keys_of(puzzle)
    width = max(len(str(entry)) for row in grid for entry in row)
    rows = [" ".join(str(entry).rjust(width) for entry in row) for row in grid]
    texts = [f"{key} = {json.dumps(value)}" for key, value in keys.items() if key != "grid"]
    return "\n".join([*texts, 'grid = """', *rows, '"""'])


def _keys_of(puzzle: Puzzle) -> dict[str, Any]:
    """Those that differ from what a reader would assume: their defaults, or what the genre sets."""
    implied = implied_keys(dict(puzzle))
    every = puzzle.model_dump(mode="json")
    keys = puzzle.model_dump(mode="json", exclude_defaults=True, exclude={"packed", *implied})
    if puzzle.grid and len(puzzle.grid[0]) == 1:  # so that it stays one column, however it is rewritten
        keys["packed"] = False
    return keys | {key: every[key] for key, value in implied.items() if every[key] != value}
