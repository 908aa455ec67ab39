"""`Coach`: it gives hint after hint, and checks each against the solutions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, pairwise

from gridwalk.models.basics.errors import EngineFault, InputError
from gridwalk.models.board import Path
from gridwalk.models.hint import LEVELS, Advice, Filled, Kind, Level, Mark, given_numbers
from gridwalk.models.rules.takes import Fact
from gridwalk.models.task import Task
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.tasks import task_of
from gridwalk.questions.divisors import require_divisors
from gridwalk.questions.hints.player import Ground, Player
from gridwalk.questions.hints.rules import words_for_rules
from gridwalk.questions.hints.solutions import Solutions, with_numbers
from gridwalk.questions.hints.thoughts import Thinker, Thought
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.engines import DEFAULT


def advise(puzzle: Puzzle, read: Callable[[Task], list[Mark]], budget: Budget, every: bool) -> Iterator[Advice]:
    """The next step from the attempt that is `read`, or its first mistake; or with `every`, all steps to the end."""
    words, task = words_for_rules(puzzle), task_of(puzzle, check_clock=budget.check)
    require_divisors(puzzle, task, DEFAULT, budget)
    marks = read(task)
    best = DEFAULT.best(task, budget)
    if best is None:
        yield Advice("none")
        return
    words += [f"a best path has {it.measure} {it.shown(task.board, best)}" for it in task.objectives]
    task = task.tied_with(best).with_objectives()
    with suppress(InputError):  # a piece whose ends touch stands for a whole loop only if that is a best one
        marks = read(task)
    solutions = Solutions(task, best, budget)
    place = solutions.first_mistake(marks)
    if place is not None:
        player = Player(with_numbers(task, marks[: place + 1]), budget, words)
        yield Coach(player, solutions, marks[:place]).mistake(marks[place])
        return
    player = Player(with_numbers(task, marks), budget, words)
    filled = {mark.cell for mark in marks if isinstance(mark, Filled)}
    written = [fact for fact in player.between_numbers() if not every or filled.intersection(fact.edge)]
    hints = Coach(player, solutions, [*written, *marks]).walk_through()
    yield from hints if every else islice((advice for advice in hints if advice.is_told), 1)


class Coach:
    def __init__(self, player: Player, solutions: Solutions, marks: Sequence[Mark]) -> None:
        self.player, self.board, self.solutions, self.marks = player, player.board, solutions, list(marks)
        for fact in (mark for mark in marks if isinstance(mark, Fact)):
            player.learn(fact)
        self.thinker = Thinker(player)
        for mark in marks[-1:]:
            self.thinker.focus = [mark.b] if isinstance(mark, Fact) else [mark.cell]

    def walk_through(self) -> Iterator[Advice]:
        levels: set[Level | None] = set()
        is_solved = self._is_solved()
        while not is_solved:
            advice = self._next_step() or self._number_apart() or self._line_apart()
            if advice is None:
                break
            yield from (advice, *advice.more)
            levels.add(advice.level)
            is_solved = not self.player.open_steps(self._solution)
        hardest = next((level for level in reversed(LEVELS) if level in levels), None)
        kind: Kind = "solved" if is_solved or self._is_solved() else "several"
        yield Advice(kind, self.player.known, self.player.numbers, level=hardest)

    def _next_step(self) -> Advice | None:
        thinker, solution, numbers = self.thinker, self._solution, self.player.numbers
        for step in self.player.open_steps(solution):
            if step.a in numbers and step.b in numbers:
                return replace(self._tell(Thought(step, "easy")), is_told=False)
        thought = thinker.easy(solution) or thinker.medium(solution) or thinker.hard(solution, self._is_shared)
        if thought is None:
            return None
        advice = self._tell(thought)
        while further := next(filter(thought.covers, self.player.open_steps(solution)), None):
            advice.more.append(replace(self._tell(replace(thought, fact=further)), is_told=False))
        return advice

    def _tell(self, thought: Thought) -> Advice:
        fact, player = thought.fact, self.player
        if self.solutions.known_with([*self.marks, fact.opposite]):
            raise EngineFault("a hint would rule out a solution that is legal in plain Python")
        advice = self._as_advice("take" if fact.is_taken else "avoid", thought)
        self.marks.append(fact)
        self.thinker.focus = fact[:2]
        return replace(advice, filled=player.learn(fact))

    def _as_advice(self, kind: Kind, thought: Thought) -> Advice:
        told = {name: getattr(thought, name) for name in ("fact", "level", "grounds", "chain", "stuck", "cases")}
        return Advice(kind, list(self.player.known), dict(self.player.numbers), **told)

    def _number_apart(self) -> Advice | None:
        """A number that every solution has, though they reach it in different ways."""
        player, solution = self.player, self._solution
        for filled in (Filled(*pair) for pair in enumerate(solution if self._is_about_numbers else (), 1)):
            if filled.cell not in player.numbers and self.solutions.all_have(filled, self.marks):
                steps = (Fact(*step, is_directed=True) for step in pairwise(solution) if filled.cell in step)
                shared = next(filter(self._is_shared, steps), None)
                advice = Advice("take", list(player.known), dict(player.numbers), shared, filled, "hard")
                player.fill(filled)
                self.marks.append(filled)
                self.thinker.focus = [filled.cell]
                return advice
        return None

    def _line_apart(self) -> Advice | None:
        """In a number puzzle: a line that every solution has, though they number it differently."""
        drawn = {fact.edge for fact in self.player.known}
        for fact in (Fact(*step) for step in pairwise(self._solution if self.player.numbers else ())):
            if fact.edge not in drawn and self._is_shared(fact):
                return self._tell(self.thinker.by_cases(fact))
        return None

    def _is_shared(self, fact: Fact) -> bool:
        return not self.solutions.allow([*self.marks, fact.opposite])

    @property
    def _is_about_numbers(self) -> bool:
        return given_numbers(self.player.task) is not None

    def mistake(self, mark: Mark) -> Advice:
        if isinstance(mark, Filled):
            return replace(self._as_advice("mistake", self._against_a_number(mark)), filled=mark)
        if self.player.fails_at_once(mark, self.player.grounds):
            thought = self.thinker.by_supposing(mark.opposite)
            thought.level = "easy" if mark.opposite in self.player.consequences() else "medium"
        else:
            thought = self.thinker.by_cases(mark.opposite)
        return self._as_advice("mistake", replace(thought, fact=mark))

    def _against_a_number(self, filled: Filled) -> Thought:
        """The player has it as a clue."""
        player, self.thinker.focus = self.player, [filled.cell]
        beside = [cell for cell, number in player.numbers.items() if abs(number - filled.number) == 1]
        fact = Fact([*beside, filled.cell][0], filled.cell)

        def fails(grounds: Sequence[Ground]) -> bool:
            return player.propagator.follows(grounds) is None

        return Thought(fact, "easy", self.thinker.fewest(fails)) if fails(player.grounds) else Thought(fact, "hard")

    @property
    def _solution(self) -> Path:
        return self.solutions.known_with(self.marks)[0]

    def _is_solved(self) -> bool:
        """With several solutions, the lines may be all of one and only part of another."""
        drawn = {fact.edge for fact in self.player.known if fact.is_taken}
        ends = [cell for edge in drawn for cell in edge]
        is_one_piece = len(set(ends)) == len(drawn) + (0 if self.board.closed else len(self.board.pairs) or 1)
        if not self.player.open_steps(self._solution):
            return True
        rest = sorted({Fact(*step).edge for step in self.player.propagator.model.steps} - drawn)
        unused = [Fact(*edge, is_taken=False) for edge in rest]
        may_be_whole = is_one_piece and self.player.propagator.follows([*self.player.grounds, *unused]) is not None
        return may_be_whole and self.solutions.allow([*self.marks, *unused])
