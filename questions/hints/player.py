"""`Player`: it stands where a person stands in a puzzle, and finds the steps of each level that are open to them."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from gridwalk.models.basics.errors import EngineFault
from gridwalk.models.board import Path
from gridwalk.models.encodings.model import Reason
from gridwalk.models.hint import Filled, Level, given_numbers
from gridwalk.models.rules.takes import Fact, steps_of
from gridwalk.models.task import Task
from gridwalk.questions.hints.numbers import only_cells
from gridwalk.questions.hints.solutions import with_numbers
from gridwalk.questions.hints.trace import Rules, Trace
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.cpsat.propagation import Consequences, Propagator

Ground = Reason | Fact


class Player:
    def __init__(self, task: Task, budget: Budget, words: Sequence[str] = ()) -> None:
        """`words` has some for each of the task's rules, if it is to give reasons."""
        self.task, self.board, self.words, self.budget = task, task.board, words or [""] * len(task.rules), budget
        self.propagator = Propagator(task.board, zip(self.words, task.rules, strict=True), budget)
        self.known: list[Fact] = []
        self._trace: Trace | None = None
        self.numbers = {cell: number for number, cell in given_numbers(task) or ()}

    def fill(self, filled: Filled) -> None:
        """A number that no drawn step leads to is one more clue, and so needs a new model."""
        self.numbers[filled.cell] = filled.number
        self.task = with_numbers(self.task, [filled])
        self.propagator = Propagator(self.board, zip(self.words, self.task.rules, strict=True), self.budget)
        self.__dict__.pop("rules", None)
        self._trace = None

    @property
    def grounds(self) -> list[Ground]:
        return [*self.propagator.assumptions, *self.known]

    def learn(self, fact: Fact) -> Filled | None:
        """Returns the number that this fills in, if any."""
        self.known.append(fact)
        # A fresh trace has the shortest arguments, but that of a number puzzle is too large to make for each step.
        self._trace = self._trace.given([fact]) if self._trace and self.numbers else None
        for cell, other, more in ((fact.b, fact.a, 1), (fact.a, fact.b, -1)):
            if fact.is_directed and fact.is_taken and other in self.numbers and cell not in self.numbers:
                self.numbers[cell] = self.numbers[other] + more
                return Filled(self.numbers[cell], cell)
        return None

    def between_numbers(self) -> list[Fact]:
        cells = {number: cell for cell, number in self.numbers.items()}
        return [Fact(cells[n], cells[n + 1], is_directed=True) for n in sorted(cells) if n + 1 in cells]

    def open_steps(self, solution: Path) -> list[Fact]:
        """The solution's steps that are not drawn. In a number puzzle, only those that go on from a number."""
        drawn = {fact.edge for fact in self.known if fact.is_directed or not self.numbers}
        steps = [Fact(a, b, is_directed=bool(self.numbers)) for a, b in sorted(steps_of(self.board, solution))]
        steps = [step for step in steps if step.edge not in drawn]
        return [step for step in steps if not self.numbers or step.a in self.numbers or step.b in self.numbers]

    def only_cells(self, solution: Path) -> list[tuple[int, Fact, Reason]]:
        """A player sees these at once, even where propagation does not, as it lets the path end anywhere."""
        steps = self.open_steps(solution) if self.numbers else []
        last = max([self.task.demands.shortest, *self.numbers.values()])
        return [each for each in only_cells(self.board, self.numbers, last) if each[1] in steps]

    def consequences(self, *more: Fact, probing: bool = False) -> Consequences:
        """Of all that is known, and of more that is true."""
        if (found := self.propagator.follows([*self.grounds, *more], probing)) is None:
            raise EngineFault("propagation rules out a solution that is legal in plain Python")
        return found

    @cached_property
    def rules(self) -> Rules:
        return Rules(self.propagator, is_directed=bool(self.numbers))

    def trace(self) -> Trace:
        """Of all that is known."""
        self._trace = self._trace or self.rules.trace(self.known)
        return self._trace

    def forces(self, grounds: Sequence[Ground], fact: Fact) -> bool:
        return fact in (self.propagator.follows(grounds) or ())

    def fails_at_once(self, supposed: Fact, grounds: Sequence[Ground]) -> bool:
        """The model sees a loop that closes too soon only once it has a direction, so a step is tried each way."""
        a, b, is_taken, is_directed = supposed
        ways = [Fact(a, b, True, True), Fact(b, a, True, True)] if is_taken and not is_directed else [supposed]
        return all(self.propagator.follows([*grounds, way]) is None for way in ways)

    def worth_supposing(self, solution: Path) -> list[Fact]:
        """What is true of the solution, is not yet known, and may be found by supposing otherwise. Takes come first.

        CP-SAT's probing supposes everything in one call, so what it leaves open need not be tried.
        """
        at_once, probed, taken = self.consequences(), self.consequences(probing=True), steps_of(self.board, solution)
        edges = sorted({Fact(*step).edge for step in self.propagator.model.steps})
        avoided = [fact for edge in edges if (fact := Fact(*edge, is_taken=False)).holds_on(taken)]
        return [fact for fact in [*self.open_steps(solution), *avoided] if fact in probed and fact not in at_once]

    def supposing(self, facts: Sequence[Fact]) -> Iterator[Fact]:
        return (fact for fact in facts if self.fails_at_once(fact.opposite, self.grounds))

    def level(self, solution: Path, may_suppose: bool = True) -> Level:
        """Plays on, without giving reasons, until it is done or stuck."""
        level: Level = "easy"
        suspects: list[Fact] = []
        while True:
            at_once = self.consequences()
            while steps := [step for step in self.open_steps(solution) if step in at_once]:
                for step in steps:
                    self.learn(step)
            if not self.open_steps(solution):
                return level
            if singles := self.only_cells(solution):
                self.learn(singles[0][1])
                continue
            if not may_suppose:
                return "hard"
            suspects = [fact for fact in suspects if fact not in at_once and fact not in self.known]
            if (fact := next(self.supposing(suspects), None)) is None:
                suspects = self.worth_supposing(solution)
                if (fact := next(self.supposing(suspects), None)) is None:
                    return "hard"
            self.learn(fact)
            level, suspects = "medium", suspects[suspects.index(fact) :]
