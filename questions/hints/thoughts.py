"""`Thinker`: of the steps at the lowest level, it finds the one that rests on least, with its argument."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice

from gridwalk.models.basics.errors import LimitReached
from gridwalk.models.board import Path
from gridwalk.models.encodings.model import Reason
from gridwalk.models.hint import MANY_LINES, Level
from gridwalk.models.rules.takes import Fact
from gridwalk.models.rules.visit import MUST_PASS
from gridwalk.questions.hints.player import Ground, Player
from gridwalk.questions.hints.reasons import by_the_rim, no_other_way, where_stuck
from gridwalk.questions.hints.trace import Argument, Trace
from gridwalk.questions.thinning import fewest
from gridwalk.solver.common import tuning

_AN_AVOIDED_STEP = 4
"""To a player it counts for as much as so many more grounds, as it draws nothing."""


@dataclass
class Thought:
    fact: Fact
    level: Level
    grounds: list[Ground] = field(default_factory=list)
    chain: list[Fact] = field(default_factory=list)
    stuck: Reason | None = None
    cases: list[Fact] = field(default_factory=list)
    covers: Callable[[Fact], bool] = lambda step: False
    """That step follows from the same grounds."""


class Thinker:
    def __init__(self, player: Player) -> None:
        self.player, self.board = player, player.board
        self.focus: Sequence[int] = [0]
        """Where the player is looking."""
        self.tried = Counter[Fact]()
        """How often supposing otherwise has led nowhere."""

    def easy(self, solution: Path) -> Thought | None:
        player = self.player
        if singles := player.only_cells(solution):
            _, step, reason = min(singles, key=lambda each: (each[0], self.away(each[1][:2])))
            return Thought(step, "easy", [reason])
        at_once = player.consequences()
        steps = self.nearest_first([step for step in player.open_steps(solution) if step in at_once])
        if not steps:
            return None
        trace = player.trace()
        arguments = {step: argument for step in steps if (argument := trace.argument(step))}
        if not arguments:
            self.focus = steps[0][:2]
            return Thought(steps[0], "easy", self.fewest(lambda grounds: player.forces(grounds, steps[0])))
        step = min(arguments, key=lambda it: (len(arguments[it].grounds), len(arguments[it].chain)))
        argument = arguments[step]

        def covers(other: Fact) -> bool:
            theirs = trace.argument(other)
            return other in at_once and theirs is not None and set(theirs.grounds) <= set(argument.grounds)

        forcing = self._what_forces(trace, argument, list(filter(covers, steps)))
        return Thought(step, "easy", [*argument.grounds, *forcing], covers=covers)

    def _what_forces(self, trace: Trace, argument: Argument, steps: list[Fact]) -> list[Reason]:
        if trace.rules.is_directed:
            return []
        clues = [ground for ground in argument.grounds if isinstance(ground, Reason) and len(ground.cells) == 1]
        if len(clues) == 1 and not clues[0].words.startswith(MUST_PASS):
            is_alone = len(argument.grounds) == 1  # then it is the board that makes it bite
            return by_the_rim(self.board, clues[0].cells[0], span=bool(self.board.faces), reach=is_alone)
        return no_other_way(trace, argument, steps)

    def medium(self, solution: Path) -> Thought | None:
        player = self.player
        suspects = self.nearest_first(player.worth_supposing(solution))
        sizes = self._sizes([fact for fact in suspects if fact.is_taken], solution)
        if not (player.numbers and sizes):  # in a number puzzle, any number that can be placed comes first
            sizes |= self._sizes([fact for fact in suspects if not fact.is_taken][: tuning.AVOIDS_COMPARED], solution)
        suspects.sort(key=lambda fact: (sizes.get(fact, math.inf), self.tried[fact], not fact.is_taken))
        for fact in suspects:
            if player.fails_at_once(fact.opposite, player.grounds):
                return self.by_supposing(fact)
            self.tried[fact] += 1
        return None

    def _sizes(self, facts: list[Fact], solution: Path) -> dict[Fact, float]:
        """How much each rests on, if its argument can be traced. To draw something is worth a longer argument."""
        trace, steps, sizes = self.player.trace(), self.player.open_steps(solution), dict[Fact, float]()
        for fact in facts:
            if argument := trace.supposing(fact.opposite).argument():
                sizes[fact] = len(argument.grounds) + len(argument.chain)
                if fact.is_taken:
                    sizes[fact] /= 2
                elif not any(map(trace.supposing(fact).argument, steps)):
                    sizes[fact] += _AN_AVOIDED_STEP
        return sizes

    def by_supposing(self, fact: Fact) -> Thought:
        """For a fact whose opposite fails at once."""
        player, self.focus = self.player, fact[:2]
        trace = player.trace().supposing(fact.opposite)
        if argument := trace.argument():
            return Thought(fact, "medium", argument.grounds, argument.chain, where_stuck(trace, argument))
        grounds = self.fewest(lambda grounds: player.fails_at_once(fact.opposite, grounds))
        stuck = where_stuck(trace, Argument(grounds[::-1], [], None))
        return Thought(fact, "medium", grounds, trace.drawn_on_from(fact[:2]), stuck)

    def hard(self, solution: Path, is_shared: Callable[[Fact], bool]) -> Thought | None:
        """Of the nearest steps that every solution takes: one with cases to try, or that from which most follows."""
        steps = self.nearest_first(self.player.open_steps(solution))
        near = list(islice(filter(is_shared, steps), tuning.HINTS_COMPARED))

        def gain(step: Fact) -> int:
            after = self.player.consequences(step)
            return sum(other in after for other in steps)

        near.sort(key=gain, reverse=True)
        thoughts = map(self.by_cases, near)
        return next((each for each in thoughts if each.cases), Thought(near[0], "hard")) if near else None

    def by_cases(self, fact: Fact) -> Thought:
        """Were it otherwise, some cell near it would have to go on in one of two or three ways."""
        player, self.focus = self.player, fact[:2]
        trace = player.trace().supposing(fact.opposite)
        cells = sorted(self.board.cells, key=lambda cell: self.away([cell]))
        loose = [cell for cell in cells if len(trace.lines_at(cell)) < 2]
        for cell in loose[: tuning.SPLITS_TRIED]:
            ways = [Fact(cell, other) for other in self.board.unchained.links[cell]]
            ways = [way for way in ways if way.flag(trace.rules.model).index not in trace.values]
            failing = [way for way in ways if trace.supposing(way).is_stuck]
            is_a_split = 2 <= len(ways) <= 3 and failing == ways
            if is_a_split and trace.supposing(*(way.opposite for way in ways)).is_stuck:
                return Thought(fact, "hard", cases=ways)
            for way in failing:
                if trace.supposing(way.opposite).is_stuck:
                    return Thought(fact, "hard", cases=[way, way.opposite])
        return Thought(fact, "hard")

    def fewest(self, are_enough: Callable[[Sequence[Ground]], bool]) -> list[Ground]:
        """By asking CP-SAT, where no trace shows them. If it takes lines from all over, only the clues are thinned."""
        grounds = sorted(self.player.grounds, key=self._how_far)
        lines: list[Ground] = [it for it in grounds if isinstance(it, Fact)]
        if len(lines) <= MANY_LINES or are_enough(grounds[: grounds.index(lines[MANY_LINES])]):
            return _nearest_needed(grounds, are_enough)
        clues: list[Ground] = [it for it in grounds if not isinstance(it, Fact)]
        return _nearest_needed(clues, lambda some: are_enough([*some, *lines])) + lines

    def _how_far(self, ground: Ground) -> int:
        """A line that is drawn is a plainer ground than the clues from which it followed."""
        return self.away(ground[:2]) if isinstance(ground, Fact) else 1 + self.away(ground.cells)

    def nearest_first(self, facts: list[Fact]) -> list[Fact]:
        return sorted(facts, key=lambda fact: self.away(fact[:1]) + self.away(fact[1:2]))

    def away(self, cells: Sequence[int]) -> int:
        places, others = self.board.cells_along(self.focus), self.board.cells_along(cells)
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
