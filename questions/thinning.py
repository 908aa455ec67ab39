"""Dropping clues while something still holds, until each that is left is needed."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

Clue = TypeVar("Clue")


class Thinning(Generic[Clue]):
    """What holds for some clues must hold for more. The outcome is then that of trying each in turn, but runs of
    them are tried at once, longer after a success and shorter after a failure."""

    def __init__(self, clues: Sequence[Clue], is_enough: Callable[[list[Clue]], bool]) -> None:
        self.needed: list[Clue] = []
        self.untried, self.is_enough = list(clues), is_enough

    @property
    def kept(self) -> list[Clue]:
        """These are enough at any moment, even if the work is broken off."""
        return self.needed + self.untried

    def run(self) -> None:
        run, lucky = max(1, len(self.untried) // 4), 0
        while self.untried:
            if self.is_enough(self.needed + self.untried[run:]):
                del self.untried[:run]
                lucky += 1
                run *= 1 + (lucky > 1)
            elif min(run, len(self.untried)) == 1:
                self.needed.append(self.untried.pop(0))
                lucky = 0
            else:
                run, lucky = min(run, len(self.untried)) // 2, 0
