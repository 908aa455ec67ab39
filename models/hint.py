"""What a player has so far, and what they are told."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, get_args

from pydantic import BaseModel, ConfigDict

from gridwalk.models.basics.grid import Cell
from gridwalk.models.encodings.model import Reason
from gridwalk.models.rules.numbered import Numbered
from gridwalk.models.rules.takes import Fact
from gridwalk.models.task import Task

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)
MANY_LINES = 30
"""A hint names lines and crosses only from among so many nearest. If it needs more, it rests on the whole attempt."""
Kind = Literal["take", "avoid", "mistake", "solved", "several", "none"]


class Consequence(BaseModel):
    """One thing that would follow from a supposition."""

    model_config = ConfigDict(frozen=True)

    kind: Literal["take", "avoid"]
    step: tuple[Cell, Cell]


class Hint(BaseModel):
    """The next step and why; or a mistake; or that the attempt is solved, or has several endings or none."""

    model_config = ConfigDict(frozen=True)

    kind: Kind
    step: tuple[Cell, Cell] | None = None
    level: Level | None = None
    because: list[str] = []
    """The clues, rules and drawn lines that it rests on."""
    text: str
    """All of it, as one would say it."""
    number: int | None = None
    """In a number puzzle: the one that it is about."""
    cell: Cell | None = None
    """And where that goes, or has been put."""
    chain: list[Consequence] = []
    """For a medium step: what would follow from supposing otherwise, as far as the contradiction needs it."""
    stuck: str | None = None
    """Where that ends."""


class Filled(NamedTuple):
    number: int
    cell: int


Mark = Fact | Filled
"""One thing that a player has written."""


Ground = Reason | Fact


@dataclass(frozen=True)
class Deduction:
    """A hint before it is put into words."""

    fact: Fact | None = None
    level: Level | None = None
    grounds: list[Ground] = field(default_factory=list)
    chain: list[Fact] = field(default_factory=list)
    """What follows on the way, in order."""
    stuck: Reason | None = None
    cases: list[Fact] = field(default_factory=list)
    """For a hard step: the ways in which one could go on otherwise. Each fails at once."""
    filled: Filled | None = None
    refutations: tuple[str, ...] = ()
    """In a number puzzle: where each other choice leads, in full and in short."""
    kind: Kind = "take"
    known: list[Fact] = field(default_factory=list)
    """What is drawn before it."""
    numbers: dict[int, int] = field(default_factory=dict)
    """And what is filled in, by cell."""
    more: list["Deduction"] = field(default_factory=list)
    """Further steps that follow from the same grounds, and are told with this one."""
    is_told: bool = True
    """If not, it needs no words of its own: it came with an earlier one, or only joins two numbers."""


def given_numbers(task: Task) -> list[Filled] | None:
    """None unless it is a number puzzle."""
    rules = [rule for rule in task.rules if isinstance(rule, Numbered)]
    if not rules:
        return None
    return [Filled(*clue) for rule in rules for clue in rule.clues]
