"""`LineDeducer`: it reasons about which edges are on the path, by propagation in the plain model."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from gridwalk.models.board import Path
from gridwalk.models.encodings.model import Reason
from gridwalk.models.hint import MANY_LINES, Deduction, Ground, Level, Mark
from gridwalk.models.rules.joins import KEPT_APART
from gridwalk.models.rules.takes import Fact, steps_of
from gridwalk.models.rules.visit import EVERY_CELL, MUST_PASS
from gridwalk.models.task import Task
from gridwalk.questions.hints.deducer import Deducer, IsShared
from gridwalk.questions.hints.reasons import Picture, by_the_rim, counted_cell, where_stuck
from gridwalk.questions.hints.sums import sums_of
from gridwalk.questions.hints.trace import Constraints, Trace
from gridwalk.questions.thinning import fewest
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.cpsat.propagation import Propagator

_AN_AVOIDED_STEP = 4  # to a player it counts for so many more grounds, as it draws nothing
_NEAR = 2  # a clue that is farther from a step is no reason for it that one can see
_MOST_CLUES = 2  # in one easy hint
_STEPS_COMPARED = 6  # hard ones, for that from which most follows
_SPLITS_TRIED = 12  # cells round a hard step, on which a split into cases is sought


class LineDeducer(Deducer):
    def __init__(self, task: Task, budget: Budget, words: Sequence[str] = ()) -> None:
        """`words` has some for each of the task's rules, if it is to give reasons."""
        super().__init__(task, budget)
        self.propagator = Propagator(
            task.board, zip(words or ["a rule"] * len(task.rules), task.rules, strict=True), budget
        )
        sums, self.is_all_traced = sums_of(self.propagator)
        self.constraints = Constraints(self.propagator.model, sums)
        self.trace = self.constraints.trace([])
        """Of all that is known. It says what follows, but a fresh one has plainer arguments."""

    def learn(self, mark: Mark) -> None:
        assert isinstance(mark, Fact)
        super().learn(mark)
        self.trace.given([mark])

    def next_step(self, solution: Path, is_shared: IsShared) -> Deduction | None:
        self.budget.check()
        steps = sorted(self.open_steps(solution), key=lambda step: self.away(step[:1]) + self.away(step[1:2]))
        if at_once := [step for step in steps if step in self.trace]:
            return self._last_way(at_once) or self._by_a_clue(at_once)
        trace = self.constraints.trace(self.known)
        return self._by_integers(steps) or self._medium(trace, solution, steps) or self._hard(trace, steps, is_shared)

    def _last_way(self, steps: list[Fact]) -> Deduction | None:
        """A cell that needs more lines, and has plainly no more ways left than that."""
        picture = Picture(self.trace, self.known)
        is_covering = len(self.task.demands.cells) == len(self.board.cells)
        for cell in (cell for step in steps for cell in step.edge):
            is_end = self.trace.is_an_end(cell)
            is_on_the_path = bool(picture.lines[cell] or is_end)
            if is_end is None or not (is_on_the_path or is_covering):
                continue
            ways = [other for other in picture.ways(cell) if not picture.bar(cell, other)]
            if len(ways) == picture.room_at(cell):
                grounds: list[Ground] = [] if is_on_the_path else [Reason(EVERY_CELL)]
                forced = [step for way in ways for step in self._corridor(picture, cell, way)]
                return _together(Deduction(grounds=[*grounds, picture.no_other_way(cell)]), forced)
        return None

    def _corridor(self, picture: Picture, cell: int, way: int) -> list[Fact]:
        """The step, and those after it for as long as the board leaves no choice."""
        cells = [cell, way]
        while len(links := picture.grid.links[cells[-1]]) == 2 and not picture.lines[cells[-1]]:
            onward = sum(links) - cells[-2]
            if onward in cells or Fact(cells[-1], onward) not in self.trace:
                break
            cells.append(onward)
        return [Fact(*step) for step in pairwise(cells)]

    def _by_a_clue(self, steps: list[Fact]) -> Deduction:
        """The step that rests on least. An argument from many clues, or from a far one, is told in parts."""
        trace = self.constraints.trace(self.known)
        arguments = {step: trace.argument(step) for step in steps}
        fact = min(steps, key=lambda step: _size(arguments[step]))
        self.focus = fact[:2]
        clues = _clues(arguments[fact])
        if len(clues) > _MOST_CLUES or any(self.away(clue.cells) > _NEAR for clue in clues):
            crosses = {cross: trace.argument(cross) for cross in arguments[fact].chain if not cross.is_taken}
            if arguments_by_clues := {cross: each for cross, each in crosses.items() if _clues(each)}:
                arguments = arguments_by_clues
                fact = min(arguments, key=lambda cross: _size(arguments[cross]))
        best = arguments[fact]
        cell = counted_cell(trace, fact)
        alike = [other for other in arguments if set(arguments[other].grounds) <= set(best.grounds)]
        clues = _clues(best)
        forcing = []
        if len(clues) == 1 and not clues[0].words.startswith((MUST_PASS, KEPT_APART)):
            is_alone = len(best.grounds) == 1  # then it is the board that makes it bite
            forcing = by_the_rim(self.board, clues[0].cells[0], span=bool(self.board.faces), reach=is_alone)
        elif cell is not None and fact.is_taken:
            forcing = [Picture(trace, self.known).no_other_way(cell)]
            alike = [other for other in alike if cell in other.edge]
        return _together(replace(best, grounds=[*best.grounds, *forcing]), [fact, *alike] if fact.is_taken else [fact])

    def _by_integers(self, steps: list[Fact]) -> Deduction | None:
        """CP-SAT's own propagation also sees the rules that the trace leaves out."""
        seen = self._seen_by_cpsat(steps)
        return self._from_fewest_grounds(seen[0]) if seen else None

    def _seen_by_cpsat(self, steps: list[Fact]) -> list[Fact]:
        if self.is_all_traced:
            return []
        consequences = self.propagator.follows([*self.propagator.assumptions, *self.known])
        return [step for step in steps if step in (consequences or ())]

    def _from_fewest_grounds(self, fact: Fact) -> Deduction:
        """What is spare goes, the farthest first. If it takes lines from all over, only the clues are thinned."""

        def are_enough(grounds: Sequence[Ground]) -> bool:
            consequences = self.propagator.follows([*grounds, fact.opposite])
            return consequences is None or fact in (self.propagator.follows(grounds) or ())

        self.focus = fact[:2]
        clues: list[Ground] = [*sorted(self.propagator.assumptions, key=lambda clue: -self.away(clue.cells))]
        lines: list[Ground] = [*sorted(self.known, key=lambda line: -self.away(line[:2]))]
        if are_enough([*clues, *lines[-MANY_LINES:]]):
            grounds, _ = fewest([*clues, *lines[-MANY_LINES:]], are_enough)
        else:
            grounds = fewest(clues, lambda some: are_enough([*some, *lines]))[0] + lines
        return Deduction(fact, "easy", grounds)

    def _medium(self, trace: Trace, solution: Path, steps: list[Fact]) -> Deduction | None:
        def cost(deduction: Deduction) -> tuple[float, int]:
            """To draw something is worth a longer argument."""
            assert deduction.fact
            fact = deduction.fact
            size = float(_size(deduction))
            if fact.is_taken:
                size /= 2
            elif not any(map(trace.supposing(fact).__contains__, steps)):
                size += _AN_AVOIDED_STEP
            return size, self.away(fact[:2])

        refuted = [_by_supposing(fact, fact.opposite, stuck) for fact, stuck in self._refutable(trace, solution)]
        return min(refuted, key=cost, default=None)

    def _refutable(self, trace: Trace, solution: Path) -> Iterator[tuple[Fact, Trace]]:
        """What is true of the solution, with the trace in which its opposite gets stuck."""
        taken = steps_of(self.board, solution)
        harmless: set[tuple[int, int]] = set()
        for variable, (a, b) in self.constraints.edges.items():
            fact = Fact(a, b, is_taken=Fact(a, b).holds_on(taken))
            if variable in trace.values or (variable, not fact.is_taken) in harmless:
                continue
            self.budget.check()
            otherwise = trace.supposing(fact.opposite)
            if otherwise.is_stuck:
                yield fact, otherwise
            else:  # what follows from it cannot get stuck either
                harmless.update(islice(otherwise.values.items(), len(trace.values), None))

    def _hard(self, trace: Trace, steps: list[Fact], is_shared: IsShared) -> Deduction | None:
        """Of the nearest steps that every solution takes: one with cases to try, or that from which most follows."""
        near = list(islice(filter(is_shared, steps), _STEPS_COMPARED))
        near.sort(key=lambda step: sum(map(trace.supposing(step).__contains__, steps)), reverse=True)
        for step in near:
            if cases := self._cases_against(trace, step.opposite):
                return Deduction(step, "hard", cases=cases)
        return Deduction(near[0], "hard") if near else None

    def _cases_against(self, trace: Trace, wrong: Fact) -> list[Fact]:
        """With it, some cell near it would have to go on in one of two or three ways, and each of them fails."""
        self.focus = wrong[:2]
        trace = trace.supposing(wrong)
        loose = [cell for cell in self.board.cells if len(trace.lines_at(cell)) < 2]
        for cell in sorted(loose, key=lambda cell: self.away([cell]))[:_SPLITS_TRIED]:
            ways = [Fact(cell, other) for other in self.board.unchained.links[cell]]
            ways = [way for way in ways if way not in trace and way.opposite not in trace]
            failing = [way for way in ways if trace.supposing(way).is_stuck]
            is_a_split = 2 <= len(ways) <= 3 and failing == ways
            if is_a_split and trace.supposing(*(way.opposite for way in ways)).is_stuck:
                return ways
            for way in failing:
                if trace.supposing(way.opposite).is_stuck:
                    return [way, way.opposite]
        return []

    def against(self, mistake: Mark) -> Deduction:
        assert isinstance(mistake, Fact)
        trace = self.constraints.trace(self.known)
        with_it = trace.supposing(mistake)
        if with_it.is_stuck:
            level: Level = "easy" if mistake.opposite in trace else "medium"
            return replace(_by_supposing(mistake, mistake, with_it), level=level)
        grounds: list[Ground] = [*self.propagator.assumptions, *self.known, mistake]
        if not self.is_all_traced and self.propagator.follows(grounds) is None:
            return replace(self._from_fewest_grounds(mistake.opposite), fact=mistake)
        return Deduction(mistake, "hard", cases=self._cases_against(trace, mistake))

    def level(self, solution: Path, may_suppose: bool = True) -> Level:
        level: Level = "easy"
        while steps := self.open_steps(solution):
            known = len(self.known)
            for step in [step for step in steps if step in self.trace] or self._seen_by_cpsat(steps):
                self.learn(step)
            if may_suppose and len(self.known) == known:
                level = "medium"
                for fact, _ in self._refutable(self.trace, solution):
                    self.learn(fact)
            if len(self.known) == known:
                return "hard"
        return level


def _together(argument: Deduction, steps: list[Fact]) -> Deduction:
    """Easy steps that are told as one."""
    first, *more = (replace(argument, fact=step, level="easy") for step in {step.edge: step for step in steps}.values())
    return replace(first, more=[replace(each, is_told=False) for each in more])


def _by_supposing(fact: Fact, supposed: Fact, stuck: Trace) -> Deduction:
    argument = stuck.argument()
    lines = [
        each.edge for each in (supposed, *argument.chain, *argument.grounds) if isinstance(each, Fact) and each.is_taken
    ]
    return replace(argument, fact=fact, level="medium", stuck=where_stuck(stuck, lines))


def _size(argument: Deduction) -> int:
    return len(argument.grounds) + len(argument.chain)


def _clues(argument: Deduction) -> list[Reason]:
    return [ground for ground in argument.grounds if isinstance(ground, Reason) and ground.cells]
