"""The referee of every problem that has a grid for each case."""

import gc
import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

from gridwalk.judge.exchange.outputs import Answer, Outputs
from gridwalk.judge.referees.checking import ACCEPTED, check_is_best, check_value, malformed, wrong
from gridwalk.judge.referees.fields import answer_for
from gridwalk.judge.referees.referee import Referee
from gridwalk.judge.referees.values import INTEGER, same_integer
from gridwalk.models.basics.errors import EngineFault, InputError, LimitReached, PuzzleError, short
from gridwalk.models.basics.ranges import Range
from gridwalk.models.board import Path
from gridwalk.models.number.measure import in_base
from gridwalk.models.result import Verdict
from gridwalk.models.task import Task
from gridwalk.puzzle.exchange.fields import Field
from gridwalk.puzzle.exchange.table import COUNTS, ENDS, MEASURED, PATH_FORMS, Case
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.puzzle import Puzzle, changed, unchecked
from gridwalk.puzzle.tasks import task_of
from gridwalk.questions import oracle
from gridwalk.questions.counting import Count
from gridwalk.reading.paths.one_path import OffTheGrid, Unreadable, as_read
from gridwalk.reading.paths.several_paths import readings
from gridwalk.showing.paths import write_path
from gridwalk.showing.terminal.drawing import draw, side_by_side
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.search.state_graph import StateGraph, has_a_state_graph

QUICK_CASE = 60_000  # of work. Cases grow while their answers take no more than this
_CONFIRMING_SECONDS = 10.0
_MOST_DRAWN_CELLS = 1000
_MOST_REMEMBERED = 12_000
_GRAPH_TRIES = 10
_WORK_A_TASK = 400
_LARGE_CELLS = 50_000
_VALUE = Field("value")


class Solution(NamedTuple):
    """A best path and the counts of the best paths, as far as the output asks for them."""

    best: oracle.Found | None
    counts: dict[str, Count]

    @property
    def path(self) -> Path | None:
        return self.best.path if self.best else None

    @property
    def totals(self) -> dict[str, int]:
        return {name: count.total for name, count in self.counts.items()}


class GridReferee(Referee):
    def __init__(self, budget: Callable[[], Budget], template: Puzzle, outputs: Outputs, contest: bool = False) -> None:
        """With `contest`, a number must be printed with its walk's leading zeros."""
        super().__init__(budget)
        self.template = template
        self.outputs = outputs
        self.contest = contest
        self.meter = Budget()
        """All the work that the cases have cost. A search for cases goes by it, so a seed always gives the same."""
        self.task = lru_cache(64)(self._task)
        self.graph = lru_cache(8)(self._graph)
        self._puzzles = lru_cache(64)(self._puzzle)
        self._solutions: dict[Case, Solution] = {}
        self._graph_tries = _GRAPH_TRIES

    @property
    def has_plain_numbers(self) -> bool:
        """They are integers in base 10."""
        return self.outputs.notation.value == INTEGER and self.template.base == 10

    def puzzle(self, case: Case) -> Puzzle:
        return self._puzzles(case)

    def _puzzle(self, case: Case) -> Puzzle:
        puzzle = changed(self.template, **self.keys_of(case))
        oracle.require_meaning(puzzle, self.task(case), self.budget())
        return puzzle

    def keys(self, case: Case) -> Puzzle:
        """Validating a case costs more than answering it. So that waits until one is saved, or a program fails it."""
        return unchecked(self.template, **self.keys_of(case))

    def _task(self, case: Case) -> Task:
        self.meter.spend(_WORK_A_TASK + min(3 * case.area, _LARGE_CELLS + case.area / 2))
        if case.area > _LARGE_CELLS:  # its board takes hundreds of megabytes, so only one is kept
            self.task.cache_clear()
            self._puzzles.cache_clear()
            gc.collect()
        return task_of(self.keys(case))

    def _graph(self, case: Case) -> StateGraph | None:
        """A problem whose graphs are mostly too large soon gets none."""
        if self._graph_tries <= 0 or not has_a_state_graph(self.task(case)):
            return None
        self._graph_tries += 1
        with suppress(LimitReached):
            return StateGraph(self.task(case), self.meter)
        self._graph_tries -= 2
        return None

    def keys_of(self, case: Case) -> dict[str, Any]:
        """Those that a case sets, in the forms in which a puzzle holds them."""
        keys: dict[str, Any] = {key: (cell,) for key in ENDS if (cell := getattr(case, key))}
        constants = dict(self.template.let)
        for name, amount in case.amounts:
            if name in constants:
                constants[name] = amount
            elif isinstance(own := getattr(self.template, name), Range):
                keys[name] = Range(**{side: int(amount) for side, bound in own if bound is not None})
            else:
                keys[name] = amount
        size = None if case.grid else case[:2]
        return {"grid": case.grid, "size": size, "exchange": None, "let": tuple(constants.items()), **keys}

    def fits(self, case: Case) -> bool:
        with suppress(PuzzleError):
            puzzle = self.puzzle(case)
            return not ("count" in self.outputs.counts and not puzzle.objective and task_of(puzzle).is_endless)
        return False

    def is_quick(self, case: Case, work: float = QUICK_CASE) -> bool:
        with suppress(LimitReached, InputError):
            return bool(self.solved(case, work))
        return False

    def solved(self, case: Case, work: float = math.inf) -> Solution:
        if case not in self._solutions:
            if work <= 0:
                raise LimitReached("no work is left for this answer")
            if len(self._solutions) == _MOST_REMEMBERED:
                del self._solutions[next(iter(self._solutions))]
            budget = self.budget().share(work)
            if work < math.inf:  # cases are aimed by this path, and a seed must give the same cases
                budget = budget.on_one_core()
            try:
                self._solutions[case] = self._solution(case, budget)
            finally:
                self.meter.spend(self._work_on(case, budget))
        return self._solutions[case]

    def _work_on(self, case: Case, budget: Budget) -> float:
        """A diagram's work is its CPU time, which differs from run to run, so it is charged a fixed amount."""
        counts = self._solutions[case].counts.values() if case in self._solutions else ()
        return tuning.FIRST_COUNT if any(count.method == "graphillion" for count in counts) else budget.work

    def _solution(self, case: Case, budget: Budget) -> Solution:
        task = self.task(case)
        graph = self.graph(case)
        oracle.require_meaning(self.keys(case), task, budget)
        counts = {name: oracle.count(task, budget, COUNTS[name], graph) for name in self.outputs.counts}
        return Solution(None if self.outputs.only_counts else oracle.best(task, budget, graph), counts)

    def some_best_path(self, case: Case) -> Path | None:
        """Even where the output asks only for counts."""
        if self.outputs.only_counts and self.answer(case).has_path:
            return oracle.best(self.task(case), self.budget(), self.graph(case)).path
        return self.solved(case).path

    def solve(self, case: Case) -> Answer:
        solution = self.solved(case)
        return answer_for(self.outputs, self.task(case), case, solution.path, solution.totals)

    def confirm(self, case: Case) -> None:
        task = task_of(self.puzzle(case))
        budget = self.budget().at_most(_CONFIRMING_SECONDS)
        best, counts = self.solved(case)
        grid = " / ".join(" ".join(map(str, row)) for row in legend_of(self.puzzle(case)).written)
        with suppress(LimitReached):
            for name, count in counts.items():
                second = oracle.recount(task, count, budget, COUNTS[name])
                if second is not None and second != count.total:
                    totals = f"{in_base(count.total)} against {in_base(second)}"
                    raise EngineFault(f"the engines disagree on {grid}: {totals}")
            if best:
                paths = best.path, oracle.best_again(task, best, budget)
                mine, theirs = (task.scores(each) if each else None for each in paths)
                if mine != theirs:
                    raise EngineFault(f"the engines disagree on the best path of {grid}")

    def mark(self, case: Case, got: Answer) -> Verdict:
        task = task_of(self.keys(case), check_clock=self.budget().check)
        right = self.answer(case)
        if self.contest and _VALUE in got.fields:
            return check_value(task, right.fields.get(_VALUE, "0"), got.fields[_VALUE], self.budget(), contest=True)
        verdict = self._mark_fields(task, case, right, got) if got.has_path == right.has_path else None
        if verdict is not None and (verdict.ok or not got.also_says_none):
            return verdict
        if right.has_path:
            return wrong(
                "there is a path" + (f", worth {short(right.fields[_VALUE])}" if _VALUE in right.fields else "")
            )
        return wrong("there is no path")

    def _mark_fields(self, task: Task, case: Case, right: Answer, got: Answer) -> Verdict:
        has_path = any(field.name in PATH_FORMS for field in got.fields)
        for field, text in got.fields.items():
            if field == _VALUE:
                verdict = check_value(task, right.fields[field], text, self.budget())
                if not verdict.ok:
                    return verdict
            is_of_the_path = field.name in PATH_FORMS or (has_path and not field.needs.isdisjoint(MEASURED))
            if field != _VALUE and not is_of_the_path and not same_integer(right.fields[field], text):
                return wrong(f"{_in_words(field)} is {short(right.fields[field])}, not {short(text)}")
        if not has_path:
            return ACCEPTED
        verdicts = []
        try:
            for path in self._readings(task, got):
                verdict = self._mark_path(task, case, got, path)
                if verdict.ok:
                    return verdict
                verdicts.append((task.fault(path) is not None, verdict))
        except Unreadable as error:
            return malformed(str(error))
        except OffTheGrid as error:
            return wrong(str(error))
        return min(verdicts, key=lambda each: each[0])[1]  # a legal reading says more than an illegal one

    def _readings(self, task: Task, got: Answer) -> Iterator[Path]:
        """Each path that the answer may stand for."""
        if forms := _printed_forms(got):
            yield from readings(task, got.fields[Field(forms[0])], forms[0])

    def _mark_path(self, task: Task, case: Case, got: Answer, path: Path) -> Verdict:
        board = task.board
        if fault := task.fault(path):
            return wrong(f"{as_read(board, got.fields.get(Field('moves'), ''), path)}the path is not legal: {fault}")
        verdict = check_is_best(task, path, self.solved(case).path).verdict
        if not verdict.ok:
            return verdict
        for field, actual in answer_for(self.outputs, task, case, path, self.solved(case).totals).fields.items():
            text = got.fields.get(field, actual)
            if field.needs.intersection(MEASURED) and not same_integer(text, actual):
                return wrong(f"{field} is printed as {short(text)}, but it is {actual} for the printed path")
        for form in _printed_forms(got)[1:]:
            if write_path(board, path, form).split() != got.fields[Field(form)].split():
                return wrong(f"{Field(form)} is another path than the one printed beside it")
        return ACCEPTED

    def under(self, **keys: object) -> "GridReferee":
        """The referee of the problem as a program may have misunderstood it."""
        other = GridReferee(self.budget, changed(self.template, **keys), self.outputs, self.contest)
        other.meter = self.meter
        return other

    def drawing(self, case: Case, got: Answer | None) -> list[str]:
        puzzle = self.puzzle(case)
        task = task_of(puzzle)
        blocks = []
        if case.rows * case.columns > _MOST_DRAWN_CELLS:
            return []
        if path := self.solved(case).path:
            blocks.append(["a right path:", *draw(puzzle, task.board.cells_along(path))])
        with suppress(Unreadable, OffTheGrid, LimitReached):
            if got and (path := next(self._readings(task, got), None)):
                blocks.append(["the printed path:", *draw(puzzle, task.board.cells_along(path))])
        return side_by_side(blocks) if blocks else []


def _printed_forms(got: Answer) -> list[str]:
    return [form for form in PATH_FORMS if Field(form) in got.fields]


def _in_words(field: Field) -> str:
    if field.is_formula:
        return str(field)
    name = f"the number of {field.name}" if field.name in ("steps", "turns") else f"the {field.name}"
    return f"{name} modulo {field.modulus}" if field.modulus else name
