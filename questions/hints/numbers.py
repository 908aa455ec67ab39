"""`NumberDeducer`: it reasons as a person does in a Hidato, about where each number can go."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from gridwalk.models.board import Path
from gridwalk.models.encodings.model import Reason
from gridwalk.models.hint import Deduction, Filled, Level, Mark, given_numbers
from gridwalk.models.rules.takes import Fact
from gridwalk.models.task import Task
from gridwalk.questions.hints import number_words as words
from gridwalk.questions.hints.candidates import Candidates, NumberRules
from gridwalk.questions.hints.deducer import Deducer, IsShared
from gridwalk.questions.thinning import fewest
from gridwalk.solver.control.budget import Budget

_MOST_OPTIONS = 3  # that a player weighs against each other
_CHOICES_COMPARED = 6  # for the shortest argument


class NumberDeducer(Deducer):
    def __init__(self, task: Task, budget: Budget) -> None:
        super().__init__(task, budget)
        self.numbers = {cell: number for number, cell in given_numbers(task) or ()}

    def joins(self) -> list[Fact]:
        """The steps between numbers that are filled in, but for those that are drawn."""
        cells = {number: cell for cell, number in self.numbers.items()}
        drawn = {fact.edge for fact in self.known}
        joins = [Fact(cells[n], cells[n + 1], is_directed=True) for n in sorted(cells) if n + 1 in cells]
        return [join for join in joins if join.edge not in drawn]

    def _candidates(self, up_to: int = 0) -> Candidates:
        last = max(self.task.demands.shortest, up_to, *self.numbers.values())
        numbering = self.board.cached((self.task.rules, last), lambda: NumberRules(self.task, last))
        return numbering.candidates(Filled(number, cell) for cell, number in self.numbers.items())

    def next_step(self, solution: Path, is_shared: IsShared) -> Deduction | None:
        self.budget.check()
        if joins := self.joins():
            return Deduction(joins[0], "easy", [self._they_hold(joins[0].a, joins[0].b)], is_told=False)
        candidates = self._candidates()
        found = (
            self._easy(candidates) or self._medium(candidates, solution) or self._hard(candidates, solution, is_shared)
        )
        if found and found.filled:
            return replace(found, fact=self._step_to(found.filled, solution, is_shared))
        shared = next(filter(is_shared, self.open_steps(solution)), None)  # the solutions number it differently
        return shared and Deduction(shared, "hard")

    def _they_hold(self, a: int, b: int) -> Reason:
        return Reason(f"they hold {self.numbers[a]} and {self.numbers[b]}")

    def _step_to(self, filled: Filled, solution: Path, is_shared: IsShared) -> Fact | None:
        """One from a number that is filled in, if there is such."""
        steps = [Fact(*step, is_directed=True) for step in pairwise(solution) if filled.cell in step]
        steps.sort(key=lambda step: self.numbers.keys().isdisjoint(step.edge))
        return next(filter(is_shared, steps), None)

    def _easy(self, candidates: Candidates) -> Deduction | None:
        found = [(*words.why_single(candidates, single), single) for single in candidates.singles()]
        found += [(0, reason, filled) for reason, filled in self._along_lines(candidates)]
        if not found:
            return None
        _, reason, filled = min(found, key=lambda each: (each[0], self.away([each[2].cell])))
        return Deduction(level="easy", grounds=[reason], filled=filled)

    def _along_lines(self, candidates: Candidates) -> Iterator[tuple[Reason, Filled]]:
        """A line from a number leads to the number before it or after it, and often only one can be there."""
        for line in self.known:
            for a, b in (line[:2], line[1::-1]):
                if line.is_taken and a in self.numbers and b not in self.numbers:
                    beside = [n for n in (self.numbers[a] - 1, self.numbers[a] + 1) if candidates.allows(Filled(n, b))]
                    if len(beside) == 1:
                        reason = Reason(
                            f"you have drawn a line to it from {words.named(candidates, self.numbers[a])}", (a,)
                        )
                        yield reason, Filled(beside[0], b)

    def _medium(self, candidates: Candidates, solution: Path) -> Deduction | None:
        decided = sorted(self._decided(candidates, solution), key=lambda each: sum(map(len, each[1])))
        deductions = []
        for right, chains in decided[:_CHOICES_COMPARED]:
            deduction = words.refuting(candidates, [self._shortened(candidates, chain) for chain in chains], right)
            deductions.append(deduction)
        return min(deductions, key=lambda each: len(each.refutations[0]), default=None)

    def _decided(self, candidates: Candidates, solution: Path) -> Iterator[tuple[Filled, list[list[Filled]]]]:
        """The right option of a choice, with a chain for each other one. It begins with that, and gets stuck."""
        for options in candidates.choices():
            if len(options) > _MOST_OPTIONS:
                continue
            self.budget.check()
            (right,) = [option for option in options if solution[option.number - 1] == option.cell]
            chains = []
            for wrong in (option for option in options if option != right):
                end, chain = candidates.placing([wrong]).played_out()
                if not end.is_stuck:
                    break
                chains.append([wrong, *chain])
            else:
                yield right, chains

    def _shortened(self, candidates: Candidates, chain: Sequence[Filled]) -> list[Filled]:
        """Only the numbers that are needed to get stuck, each a single in its turn."""
        supposed = candidates.placing(chain[:1])

        def gets_stuck(singles: list[Filled]) -> bool:
            now = supposed
            for single in singles[::-1]:
                if now.is_stuck or single not in now.singles():
                    return False
                now = now.placing([single])
            return now.is_stuck

        needed, _ = fewest(supposed.until_stuck(chain[1:])[::-1], gets_stuck)
        return [chain[0], *needed[::-1]]

    def _hard(self, candidates: Candidates, solution: Path, is_shared: IsShared) -> Deduction | None:
        """Of the numbers that all solutions share, one with few cells from which much follows."""

        def difficulty(filled: Filled) -> tuple[int, int]:
            if filled.number >= len(candidates.cells):
                return len(solution), filled.number
            _, following = candidates.placing([filled]).played_out()
            return candidates.cells[filled.number].bit_count(), -len(following)

        missing = [Filled(number, cell) for number, cell in enumerate(solution, 1) if cell not in self.numbers]
        filled = next(filter(is_shared, sorted(missing, key=difficulty)), None)
        return filled and Deduction(level="hard", filled=filled)

    def against(self, mistake: Mark) -> Deduction:
        if isinstance(mistake, Fact):
            return self._against_a_line(mistake)
        beside = [cell for cell, number in self.numbers.items() if abs(number - mistake.number) == 1]
        step = Fact([*beside, mistake.cell][0], mistake.cell)
        if clash := words.clash(self.task, self.numbers, mistake):
            return Deduction(step, "easy", [clash], filled=mistake)
        candidates = self._candidates(up_to=mistake.number)
        with_it = candidates.placing([mistake])
        end, chain = with_it.played_out()
        if with_it.is_stuck:
            return Deduction(step, "easy", [words.where_stuck(with_it, mistake.number)], filled=mistake)
        if end.is_stuck:
            return replace(words.refuting(candidates, [self._shortened(candidates, [mistake, *chain])]), fact=step)
        return Deduction(step, "hard", filled=mistake)

    def _against_a_line(self, line: Fact) -> Deduction:
        candidates = self._candidates()
        a, b = line.edge
        pairs = [
            (Filled(n, one), Filled(n + 1, other))
            for n in range(1, len(candidates.cells))
            for one, other in ((a, b), (b, a))
        ]
        if line.is_taken and not any(all(map(candidates.allows, pair)) for pair in pairs):
            return Deduction(line, "easy", [Reason("no two numbers that follow each other can stand there", (a, b))])
        if not line.is_taken and abs(self.numbers.get(a, -1) - self.numbers.get(b, -1)) == 1:
            return Deduction(line, "easy", [self._they_hold(a, b)._replace(cells=(a, b))])
        return Deduction(line, "hard")

    def level(self, solution: Path, may_suppose: bool = True) -> Level:
        level: Level = "easy"
        candidates, _ = self._candidates().played_out()
        while len(candidates.placed) < len(solution):
            decided = next(self._decided(candidates, solution), None) if may_suppose else None
            if decided is None:
                return "hard"
            level = "medium"
            candidates, _ = candidates.placing([decided[0]]).played_out()
        return level
