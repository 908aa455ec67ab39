"""Dropping items while something still holds, until each that is left is needed (a deletion filter)."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from gridwalk.models.basics.errors import LimitReached

T = TypeVar("T")


def fewest(items: Sequence[T], are_enough: Callable[[list[T]], bool]) -> tuple[list[T], bool]:
    """Items that are enough, and whether there was time to show each of them needed.

    What holds for some items must hold for more. The outcome is then that of trying each in turn, but several
    are tried at once: more after a success, and fewer after a failure.
    """
    needed: list[T] = []
    untried = list(items)
    at_once = max(1, len(untried) // 4)
    successes = 0
    with suppress(LimitReached):
        while untried:
            at_once = min(at_once, len(untried))
            if are_enough(needed + untried[at_once:]):
                del untried[:at_once]
                successes += 1
                if successes > 1:
                    at_once *= 2
            elif at_once == 1:
                needed.append(untried.pop(0))
                successes = 0
            else:
                at_once = at_once // 2
                successes = 0
    return needed + untried, not untried
