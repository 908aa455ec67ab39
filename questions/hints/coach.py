"""`Coach`: it chooses the next hint, and the few clues and lines that force it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise

from gridwalk.models.basics.errors import EngineFault, LimitReached
from gridwalk.models.board import Path
from gridwalk.models.hint import LEVELS, MANY_LINES, Advice, Filled, Kind, Level, Mark, given_numbers
from gridwalk.models.rules.takes import Fact
from gridwalk.models.task import Task
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.tasks import task_of
from gridwalk.questions.divisors import require_divisors
from gridwalk.questions.hints.player import Ground, Player
from gridwalk.questions.hints.rules import words_for_rules
from gridwalk.questions.hints.solutions import Solutions, with_numbers
from gridwalk.questions.thinning import fewest
from gridwalk.solver.common import tuning
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.engines import DEFAULT

Found = tuple[Fact, Level, list[Ground]]


def advise(puzzle: Puzzle, read: Callable[[Task], list[Mark]], budget: Budget, every: bool) -> Iterator[Advice]:
    """The next step from the attempt that is `read`, or its first mistake; or with `every`, all steps to the end."""
    words, task = words_for_rules(puzzle), task_of(puzzle, check_clock=budget.check)
    require_divisors(puzzle, task, DEFAULT, budget)
    marks, best = read(task), DEFAULT.best(task, budget)
    if best is None:
        yield Advice("none")
        return
    words += [f"a best path has {it.measure} {it.shown(task.board, best)}" for it in task.objectives]
    task = task.tied_with(best).with_objectives()
    solutions = Solutions(task, best, budget)
    place = solutions.first_mistake(marks)
    if place is not None:
        player = Player(with_numbers(task, marks[: place + 1]), budget, words)
        yield Coach(player, solutions, marks[:place]).mistake(marks[place])
        return
    player = Player(with_numbers(task, marks), budget, words)
    filled = {mark.cell for mark in marks if isinstance(mark, Filled)}
    written = [fact for fact in player.between_numbers() if not every or filled.intersection(fact.edge)]
    yield from islice(Coach(player, solutions, [*written, *marks]).walk_through(), None if every else 1)


class Coach:
    def __init__(self, player: Player, solutions: Solutions, marks: Sequence[Mark]) -> None:
        self.player, self.board, self.solutions, self.marks = player, player.board, solutions, list(marks)
        for fact in (mark for mark in marks if isinstance(mark, Fact)):
            player.learn(fact)
        self.focus: Sequence[int] = [0]
        """Where the player is looking."""
        self.in_vain: set[Fact] = set()
        """Supposing otherwise led to nothing, and no step has been found near them since."""
        for mark in marks[-1:]:
            self.focus = [mark.b] if isinstance(mark, Fact) else [mark.cell]

    def walk_through(self) -> Iterator[Advice]:
        levels: set[Level | None] = set()
        is_solved = self._is_solved()
        while not is_solved:
            advice = self._next_step() or self._number_apart() or self._line_apart()
            if advice is None:
                break
            yield advice
            levels.add(advice.level)
            is_solved = not self.player.open_steps(self._solution)
        hardest = next((level for level in reversed(LEVELS) if level in levels), None)
        kind: Kind = "solved" if is_solved or self._is_solved() else "several"
        yield Advice(kind, self.player.known, self.player.numbers, level=hardest)

    def _next_step(self) -> Advice | None:
        found = self._easy() or self._medium() or self._hard()
        return found and self._tell(*found)

    def _tell(self, fact: Fact, level: Level, grounds: list[Ground]) -> Advice:
        if self.solutions.known_with([*self.marks, fact.opposite]):
            raise EngineFault("a hint would rule out a solution that is legal in plain Python")
        known, numbers = list(self.player.known), dict(self.player.numbers)
        self.marks.append(fact)
        self.focus = fact[:2]
        self.in_vain = {it for it in self.in_vain if self._away(it[:2]) > tuning.HINT_REACHES[0]}
        return Advice(
            "take" if fact.is_taken else "avoid", known, numbers, fact, self.player.learn(fact), level, grounds
        )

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
                self.focus = [filled.cell]
                return advice
        return None

    def _line_apart(self) -> Advice | None:
        """In a number puzzle: a line that every solution has, though they number it differently."""
        drawn = {fact.edge for fact in self.player.known}
        for fact in (Fact(*step) for step in pairwise(self._solution if self.player.numbers else ())):
            if fact.edge not in drawn and self._is_shared(fact):
                return self._tell(fact, "hard", self._by_search([fact.opposite]))
        return None

    def _is_shared(self, fact: Fact) -> bool:
        return not self.solutions.allow([*self.marks, fact.opposite])

    @property
    def _is_about_numbers(self) -> bool:
        return given_numbers(self.player.task) is not None

    def mistake(self, mark: Mark) -> Advice:
        player = self.player
        if isinstance(mark, Filled):  # the player has it as a clue
            beside = [cell for cell, number in player.numbers.items() if abs(number - mark.number) == 1]
            fact, filled, self.focus = Fact([*beside, mark.cell][0], mark.cell), mark, [mark.cell]
        else:
            fact, filled, self.focus = mark, None, mark[:2]

        def fails(grounds: Sequence[Ground]) -> bool:
            return player.propagator.follows(grounds) is None if filled else player.fails_at_once(fact, grounds)

        level: Level = "hard" if not fails(player.grounds) else "easy" if filled else "medium"
        if level == "medium" and fact.opposite in player.consequences():
            level = "easy"
        grounds = self._by_search([] if filled else [fact]) if level == "hard" else self._fewest(fails)
        return Advice("mistake", player.known, player.numbers, fact, filled, level, grounds)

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

    def _easy(self) -> Found | None:
        """Propagation runs down a whole chain of steps. Its first link is one that the grounds beside it force."""
        player, steps = self.player, self._nearest_first(self.player.open_steps(self._solution))
        for step in steps:
            if step.a in player.numbers and step.b in player.numbers:
                return step, "easy", []
        at_once, cornered = player.consequences(), player.cornered_cells()
        if not (steps := [step for step in steps if step in at_once]):
            return None
        by_a_clue = [step for step in steps if step not in player.groundless]
        evident = [step for step in steps if 1 in map(cornered.get, step.edge)]  # a line or an end with one way left
        evident += [step for step in by_a_clue if 2 in map(cornered.get, step.edge)]
        choice = [*dict.fromkeys(evident[:2] + by_a_clue[: tuning.HINTS_COMPARED])] or steps
        plain = (it for reach in tuning.HINT_REACHES for it in choice if player.forces(self._near(it, reach), it))
        step = next(plain, choice[0])
        self.focus = step[:2]
        return step, "easy", self._fewest(lambda grounds: player.forces(grounds, step))

    def _medium(self) -> Found | None:
        """A step to take is best, and next one to avoid from which a step then follows."""
        player, steps = self.player, self.player.open_steps(self._solution)
        suspects = sorted(self._nearest_first(player.worth_supposing(self._solution)), key=lambda it: not it.is_taken)
        fresh, stale = [it for it in suspects if it not in self.in_vain], [it for it in suspects if it in self.in_vain]
        if (fact := self._by_supposing(fresh, steps) or self._by_supposing(stale, steps)) is None:
            return None
        self.focus, supposed = fact[:2], fact.opposite
        return fact, "medium", self._fewest(lambda grounds: player.fails_at_once(supposed, grounds))

    def _by_supposing(self, suspects: list[Fact], steps: list[Fact]) -> Fact | None:
        found: list[Fact] = []
        for fact in suspects:
            if not self.player.fails_at_once(fact.opposite, self.player.grounds):
                self.in_vain.add(fact)
                continue
            after = self.player.consequences(fact)
            if any(step in after for step in steps):
                return fact
            found.append(fact)
            if len(found) == tuning.HINTS_COMPARED:
                break
        return next(iter(found), None)

    def _hard(self) -> Found | None:
        """Of the nearest steps, the first that every solution takes and from which most follows."""
        steps = self._nearest_first(self.player.open_steps(self._solution))

        def gain(step: Fact) -> int:
            after = self.player.consequences(step)
            return sum(other in after for other in steps)

        near, far = steps[: tuning.HINTS_COMPARED], steps[tuning.HINTS_COMPARED :]
        for step in [*sorted(near, key=gain, reverse=True), *far]:
            if self._is_shared(step):
                self.focus = step[:2]
                return step, "hard", self._by_search([step.opposite])
        return None

    def _by_search(self, supposed: list[Fact]) -> list[Ground]:
        """The nearby grounds with which a short search refutes it. If that takes more, none is singled out."""

        def fails(grounds: Sequence[Ground]) -> bool:
            return self.player.propagator.is_refuted_by_search([*grounds, *supposed], tuning.HINT_SEARCH)

        return self._fewest(fails) if fails(self._grounds_by_distance()[: 2 * tuning.NEARBY_GROUNDS]) else []

    def _fewest(self, are_enough: Callable[[Sequence[Ground]], bool]) -> list[Ground]:
        """Where it takes lines from all over the board, nobody wants them named, so only the clues are thinned."""
        grounds = self._grounds_by_distance()
        lines: list[Ground] = [it for it in grounds if isinstance(it, Fact)]
        if len(lines) <= MANY_LINES or are_enough(grounds[: grounds.index(lines[MANY_LINES])]):
            return _nearest_needed(grounds, are_enough)
        clues: list[Ground] = [it for it in grounds if not isinstance(it, Fact)]
        return _nearest_needed(clues, lambda some: are_enough([*some, *lines])) + lines

    def _grounds_by_distance(self) -> list[Ground]:
        """A line that is drawn is a plainer ground than the clues from which it followed."""
        return sorted(self.player.grounds, key=lambda it: self._away(_cells_of(it)) + (not isinstance(it, Fact)))

    def _near(self, step: Fact, reach: int) -> list[Ground]:
        return [ground for ground in self.player.grounds if self._away(_cells_of(ground), step[:2]) <= reach]

    def _nearest_first(self, facts: list[Fact]) -> list[Fact]:
        return sorted(facts, key=lambda fact: self._away(fact[:1]) + self._away(fact[1:2]))

    def _away(self, cells: Sequence[int], origin: Sequence[int] = ()) -> int:
        places = [divmod(cell, self.board.columns) for cell in origin or self.focus]
        others = [divmod(cell, self.board.columns) for cell in cells]
        return min((abs(r - row) + abs(c - column) for r, c in places for row, column in others), default=0)


def _nearest_needed(grounds: list[Ground], are_enough: Callable[[Sequence[Ground]], bool]) -> list[Ground]:
    """First the circle is widened until it holds enough. Then what is spare goes, the farthest first."""
    size = tuning.NEARBY_GROUNDS
    while size < len(grounds) and not are_enough(grounds[:size]):
        size *= 2
    needed, is_minimal = fewest(grounds[:size][::-1], are_enough)
    if not is_minimal:
        raise LimitReached("the time limit was reached")
    return needed[::-1]


def _cells_of(ground: Ground) -> Sequence[int]:
    return ground[:2] if isinstance(ground, Fact) else ground.cells
