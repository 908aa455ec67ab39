"""What the problems with a grid for each case have in common."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from random import Random

from gridwalk.formats.drawing import draw
from gridwalk.judge import reference
from gridwalk.judge.checking import ACCEPTED, INTEGER, check_value, malformed, same_integer, value_line, wrong
from gridwalk.judge.problem import Problem
from gridwalk.models.errors import EngineFault, LimitReached, quoted, short
from gridwalk.models.grid import BLOCKED, Entry, Grid
from gridwalk.models.measures.number import in_decimal
from gridwalk.models.measures.totals import Length
from gridwalk.models.objectives import Objective
from gridwalk.models.puzzle import Puzzle
from gridwalk.models.result import Verdict
from gridwalk.models.task import Task

_CONFIRMING_SECONDS = 10.0


class GridProblem(Problem[Grid]):
    contest = False
    size: tuple[int, int]
    values: Sequence[int]
    """What a cell may hold, in rising order."""

    @cached_property
    def counted_by(self) -> dict[Grid, str]:
        return {}

    @abstractmethod
    def puzzle(self, grid: Grid) -> Puzzle: ...

    def fit_to_size(self, cases_of_five_by_five: int) -> None:
        """Larger grids get more time each, and come in smaller numbers."""
        scale = max(1.0, self.size[0] * self.size[1] / 25)
        self.seconds_a_case = 0.5 * scale
        self.batch_cases = max(2, round(cases_of_five_by_five / scale))

    def solve(self, case: Grid) -> str:
        task = Task.of(self.puzzle(case))
        if not task.objectives:
            counted = reference.count(task, self.budget())
            self.counted_by[case] = counted.method
            return in_decimal(counted.total)
        return value_line(task, reference.best(task, self.budget()), self.contest)

    def confirm(self, case: Grid) -> None:
        task, budget = Task.of(self.puzzle(case)), self.budget().at_most(_CONFIRMING_SECONDS)
        with suppress(LimitReached):
            if task.objectives:
                second = value_line(task, reference.confirmed_best(task, budget), self.contest)
            else:
                self.answer(case)
                second = in_decimal(reference.recount(task, self.counted_by[case], budget))
            if second != self.answer(case):
                grid = " / ".join(self.write_case(case).splitlines())
                raise EngineFault(f"the engines disagree on {grid}: {self.answer(case)} against {second}")

    def mark_line(self, case: Grid, got: str) -> Verdict:
        task, expected = Task.of(self.puzzle(case)), self.answer(case)
        if task.objectives:
            return check_value(task, expected, got, self.budget(), self.contest)
        if not INTEGER.fullmatch(got):
            return malformed(f"{quoted(got)} is not a number of paths")
        return ACCEPTED if same_integer(expected, got) else wrong(f"the count is {short(expected)}, not {short(got)}")

    def drawing(self, case: Grid) -> list[str]:
        task = Task.of(puzzle := self.puzzle(case))
        with suppress(LimitReached):
            if task.objectives and (path := reference.best(task, self.budget())):
                return draw(puzzle, task.board.cells_along(path))
        return []

    def full_input(self, rng: Random) -> list[Grid]:
        return list(islice(self.random_cases(rng), self.batch_cases))

    def simpler(self, case: Grid) -> list[Grid | None]:
        lowest, highest = self.values[0], self.values[-1]
        plain = 0 if 0 in self.values else min(lowest, highest, key=abs)
        cells = [(r, c) for r, row in enumerate(case) for c in range(len(row))]

        def changed(where: Sequence[tuple[int, int]], change: Callable[[int], int]) -> Grid | None:
            rows: list[list[Entry]] = [list(row) for row in case]
            for r, c in where:
                old = case[r][c]
                if isinstance(old, int) and abs(change(old) - plain) < abs(old - plain) and change(old) in self.values:
                    rows[r][c] = change(old)
                elif old == BLOCKED and len(where) == 1:
                    rows[r][c] = next((entry for row in case for entry in row if entry != BLOCKED), old)
            grid = tuple(map(tuple, rows))
            return None if grid == case else grid

        rows = [[cell for cell in cells if cell[0] == r] for r in range(len(case))]
        options = [changed(where, lambda _: plain) for where in (cells, *rows, *([cell] for cell in cells))]
        # A value keeps its remainder modulo 3 where it can, as that is what the contest's rule looks at.
        changes: list[Callable[[int], int]] = [lambda _: plain + 1, lambda v: v % 3 or 3, lambda v: (v + plain) // 2]
        return options + [changed([cell], change) for change in changes for cell in cells]

    def likely_cause(self, case: Grid, got: str, passes: Callable[[list[Grid]], bool]) -> str | None:
        task, expected = Task.of(self.puzzle(case)), self.answer(case)
        if not (INTEGER.fullmatch(got) and INTEGER.fullmatch(expected)) or max(len(got), len(expected)) > 300:
            return None
        if task.objectives and task.objectives[0].measure.is_spelled:
            if got == expected.lstrip("0"):
                return "leading zeros are dropped"
            if got[0] == "0" and len(got) >= len(expected) and got == self._longest_then_biggest(task):
                return "lengths are compared with their leading zeros"
        right, given = int(expected), int(got)
        for bits in (32, 64):
            if abs(right) >= 2 ** (bits - 1) and given and (right - given) % 2**bits == 0:
                return f"the answer is right modulo 2^{bits}, so it overflows {bits} bits"
        if abs(right) > 2**53 and float(right) == float(given):
            return "the answer is right in its first 53 bits only, as if it went through a double"
        if abs(right) >= 2**64 and 2**59 < abs(given) < 2**64 and not self._is_spelled(task, got):
            return "the answer needs more than 64 bits and the output only just fits them, as after an overflow"
        return None

    def _longest_then_biggest(self, task: Task) -> str:
        mistaken = task.with_objectives(Objective(Length(), task.objectives[0].maximize), task.objectives[0])
        path = reference.best(mistaken, self.budget())
        return value_line(task, path)

    def _is_spelled(self, task: Task, got: str) -> bool:
        is_digits = task.board.has_digits and not task.board.revisits and got.isdigit()
        return is_digits and reference.walk_spelling(task, got, self.budget()) is not None
