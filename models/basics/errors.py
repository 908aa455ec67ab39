"""The ways in which a request can fail."""

import logging
from collections.abc import Iterable
from difflib import get_close_matches

notes = logging.getLogger("gridwalk.notes")
"""For what a user should know, though the request did not fail."""


class InputError(ValueError):
    """Bad input or usage. The message is one line that names the place and the cause."""


class PuzzleError(InputError):
    """A puzzle's key is malformed or meaningless. `key` and `row` let a reader point at the line."""

    def __init__(self, message: str, key: str | None = None, row: int | None = None) -> None:
        super().__init__(message)
        self.key = key
        self.row = row


class LimitReached(Exception):
    """The time limit, or a limit on memory, stopped the work before it was complete."""


class Past64Bits(LimitReached):
    """A number does not fit CP-SAT's integers. The search, which has Python's, may still answer."""

    def __init__(self, message: str = "the model's numbers are past CP-SAT's limit of 64 bits") -> None:
        super().__init__(message)


class EngineFault(Exception):
    """Two engines disagree, or a path failed its own check. No answer is given."""


def short(text: str, width: int = 120) -> str:
    return text if len(text) <= width else f"{text[: width - 3]}..."


def quoted(value: object, width: int = 40) -> str:
    """A user's value, short and free of control characters, for use in a message."""
    try:
        return short(repr(value), width)
    except (ValueError, RecursionError):
        return "a huge value"


def suggestion(word: str, known: Iterable[str]) -> str:
    """The nearest known word as a question, or else all of them."""
    words = list(known)
    nearest = get_close_matches(word[:40].lower(), words, n=1)
    return f"did you mean '{nearest[0]}'?" if nearest else "choose from " + ", ".join(words)


def plural(count: int, noun: str, many: str = "") -> str:
    return f"{count} {noun if count == 1 else many or noun + 's'}"
