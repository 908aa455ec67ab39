"""`Solutions`: those that an attempt can still become. A hint gives only what they all share."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from gridwalk.models.board import Path
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.formulas.parsing import stated
from gridwalk.models.formulas.tree import HERE
from gridwalk.models.hint import Filled, Mark, given_numbers
from gridwalk.models.rules.numbered import Numbered
from gridwalk.models.rules.remembering import Holds
from gridwalk.models.rules.rule import Rule
from gridwalk.models.rules.takes import Fact, Takes, steps_of
from gridwalk.models.task import Task
from gridwalk.questions.uniqueness import another_than
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.engines import DEFAULT


def with_numbers(task: Task, marks: Sequence[Mark]) -> Task:
    """A number that is filled in is one more clue."""
    clues = sorted({*(given_numbers(task) or ()), *(mark for mark in marks if isinstance(mark, Filled))})
    return replace(task, rules=tuple(Numbered(tuple(clues)) if isinstance(it, Numbered) else it for it in task.rules))


class Solutions:
    def __init__(self, task: Task, first: Path, budget: Budget) -> None:
        self.task = task
        self.budget = budget
        self.found = [first]

    @cached_property
    def is_unique(self) -> bool:
        if len(self.found) == 1 and (other := another_than(self.found[0], self.task, self.budget)):
            self.found.append(other)
        return len(self.found) == 1

    def known_with(self, marks: Sequence[Mark]) -> list[Path]:
        def agrees(path: Path) -> bool:
            steps = steps_of(self.task.board, path)
            return all(
                mark.holds_on(steps) if isinstance(mark, Fact) else mark.cell in path[mark.number - 1 : mark.number]
                for mark in marks
            )

        return list(filter(agrees, self.found))

    def allow(self, marks: Sequence[Mark]) -> bool:
        if self.known_with(marks):
            return True
        return not self.is_unique and self._find(marks)

    def all_known_have(self, mark: Mark, marks: Sequence[Mark]) -> bool:
        return self.known_with([*marks, mark]) == self.known_with(marks)

    def all_have(self, mark: Mark, marks: Sequence[Mark]) -> bool:
        """Every solution with these marks has this one too."""
        if isinstance(mark, Fact):
            return not self.allow([*marks, mark.opposite])
        if self.is_unique or not self.all_known_have(mark, marks):
            return self.all_known_have(mark, marks)
        test = stated("here != wanted or step + 1 != place", here=HERE, wanted=mark.cell, place=mark.number)
        return not self._find(marks, Holds(Memory(always=test), "it has that number"))

    def _find(self, marks: Sequence[Mark], *rules: Rule) -> bool:
        facts = tuple(mark for mark in marks if isinstance(mark, Fact))
        if path := DEFAULT.best(with_numbers(self.task, marks).with_rules(Takes(facts), *rules), self.budget):
            self.found.append(path)
        return path is not None

    def first_mistake(self, marks: Sequence[Mark]) -> int | None:
        """The place of the first mark that no solution has together with those before it."""
        if self.allow(marks):
            return None
        return bisect_left(range(len(marks)), True, key=lambda last: not self.allow(marks[: last + 1]))
