"""The referee of every problem that has a grid for each case."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from gridwalk.formats.drawing import draw, side_by_side
from gridwalk.formats.exchange.outputs import Answer, Outputs
from gridwalk.formats.keys.exchange import AMOUNTS, MEASURED, PATH_FORMS, Case
from gridwalk.formats.keys.templates import Field
from gridwalk.formats.paths import OffTheGrid, Unreadable, as_read, readings_as, write_path
from gridwalk.judge import reference
from gridwalk.judge.checking import ACCEPTED, check_is_best, check_value, hopeless, malformed, same_integer, wrong
from gridwalk.judge.referees.causes import likely_cause
from gridwalk.judge.referees.fields import answer_for
from gridwalk.judge.referees.referee import Evidence, Referee
from gridwalk.models.board import Path
from gridwalk.models.errors import EngineFault, LimitReached, PuzzleError, short
from gridwalk.models.measures.number import in_decimal
from gridwalk.models.measures.translation import NAMED
from gridwalk.models.puzzle import Puzzle, changed
from gridwalk.models.puzzle.tasks import task_of
from gridwalk.models.result import Verdict
from gridwalk.models.task import Task
from gridwalk.solver import tuning
from gridwalk.solver.budget import Budget
from gridwalk.solver.counts import Count

_CONFIRMING_SECONDS = 10.0
_MOST_DRAWN_CELLS = 1000
_VALUE = Field("value")


class GridReferee(Referee):
    def __init__(self, budget: Callable[[], Budget], template: Puzzle, outputs: Outputs, contest: bool = False) -> None:
        """With `contest`, a number must be printed with its walk's leading zeros."""
        super().__init__(budget)
        self.template, self.outputs, self.contest = template, outputs, contest
        self._puzzles = lru_cache(64)(self._puzzle)
        self.solved = lru_cache(1024)(lambda case: self._quick.pop(case, None) or self._solved(case, self.budget()))
        self._quick: dict[Case, tuple[Path | None, Count | None]] = {}

    def puzzle(self, case: Case) -> Puzzle:
        return self._puzzles(case)

    def _puzzle(self, case: Case) -> Puzzle:
        keys: dict[str, Any] = {key: cell for key in ("start", "end") if (cell := getattr(case, key))}
        for key in AMOUNTS:
            if (amount := getattr(case, key)) is not None:
                own = getattr(self.template, key)
                is_exact = isinstance(own, int) or own.min == own.max
                keys[key] = amount if is_exact else {"min" if own.max is None else "max": amount}
        return changed(self.template, grid=case.grid, size=None if case.grid else case[:2], exchange=None, **keys)

    def fits(self, case: Case) -> bool:
        with suppress(PuzzleError):
            puzzle = self.puzzle(case)
            return not (puzzle.revisits and not puzzle.objective and task_of(puzzle).is_endless)
        return False

    def is_quick(self, case: Case) -> bool:
        with suppress(LimitReached):
            self._quick[case] = self._solved(case, self.budget().share(tuning.QUICK_CASE))
        return case in self._quick

    def _solved(self, case: Case, budget: Budget) -> tuple[Path | None, Count | None]:
        """A best path and the number of best paths, as far as the output asks for them."""
        task, names = task_of(self.puzzle(case)), self.outputs.names
        counted = reference.count(task, budget) if "count" in names else None
        return None if counted and names <= {"count", "case"} else reference.best(task, budget), counted

    def solve(self, case: Case) -> Answer:
        path, counted = self.solved(case)
        return answer_for(self.outputs, task_of(self.puzzle(case)), path, counted.total if counted else None)

    def confirm(self, case: Case) -> None:
        task, budget = task_of(self.puzzle(case)), self.budget().at_most(_CONFIRMING_SECONDS)
        path, counted = self.solved(case)
        grid = " / ".join(" ".join(map(str, row)) for row in self.puzzle(case)._written())
        with suppress(LimitReached):
            if counted and (second := reference.recount(task, counted, budget)) not in (None, counted.total):
                counts = f"{in_decimal(counted.total)} against {in_decimal(second or 0)}"
                raise EngineFault(f"the engines disagree on {grid}: {counts}")
            if path or not counted:
                mine, theirs = (
                    task.scores(each) if each else None for each in (path, reference.second_opinion(task, budget))
                )
                if mine != theirs:
                    raise EngineFault(f"the engines disagree on the best path of {grid}")

    def mark(self, case: Case, got: Answer) -> Verdict:
        task, right = task_of(self.puzzle(case)), self.answer(case)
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
            if field == _VALUE and not (verdict := check_value(task, right.fields[field], text, self.budget())).ok:
                return verdict
            is_settled = field.name == "count" or (field.name in MEASURED and not has_path)
            if is_settled and not same_integer(right.fields[field], text):
                modulo = f" modulo {field.modulus}" * bool(field.modulus)
                name = "number of " * (field.name in ("steps", "turns")) + field.name
                return wrong(f"the {name}{modulo} is {short(right.fields[field])}, not {short(text)}")
        if not has_path:
            return ACCEPTED
        verdicts = []
        try:
            for path in self._readings(task, got):
                if (verdict := self._mark_path(task, case, got, path)).ok:
                    return verdict
                verdicts.append((task.fault(path) is not None, verdict))
        except Unreadable as error:
            return malformed(str(error))
        except OffTheGrid as error:
            return wrong(str(error))
        return min(verdicts, key=lambda each: each[0])[1]  # a legal reading says more than an illegal one

    def _readings(self, task: Task, got: Answer) -> Iterator[Path]:
        """Each path that the answer may stand for."""
        for form in [form for form in PATH_FORMS if Field(form) in got.fields][:1]:
            yield from readings_as(form, task.board.whole, got.fields[Field(form)], hopeless(task, self.budget()))

    def _mark_path(self, task: Task, case: Case, got: Answer, path: Path) -> Verdict:
        board = task.board
        if fault := task.fault(path):
            return wrong(f"{as_read(board, got.fields.get(Field('moves'), ''), path)}the path is not legal: {fault}")
        if not (verdict := check_is_best(task, path, self.solved(case)[0]).verdict).ok:
            return verdict
        for field, text in got.fields.items():
            if field.name in MEASURED and not same_integer(text, str(actual := NAMED[field.name].value(board, path))):
                return wrong(f"{field} is printed as {short(text)}, but it is {actual} for the printed path")
        for form in [form for form in PATH_FORMS if Field(form) in got.fields][1:]:
            if write_path(board, board.cells_along(path), form).split() != got.fields[Field(form)].split():  # type: ignore[arg-type]
                return wrong(f"{Field(form)} is another path than the one printed beside it")
        return ACCEPTED

    def likely_cause(self, case: Case, got: Answer | None, evidence: Evidence) -> str | None:
        return likely_cause(self, case, got, evidence) if got else None

    def under(self, **keys: object) -> "GridReferee":
        """The referee of the problem as a program may have misunderstood it."""
        return GridReferee(self.budget, changed(self.template, **keys), self.outputs, self.contest)

    def drawing(self, case: Case, got: Answer | None) -> list[str]:
        task, blocks = task_of(puzzle := self.puzzle(case)), []
        if case.rows * case.columns > _MOST_DRAWN_CELLS:
            return []
        if path := self.solved(case)[0]:
            blocks.append(["a right path:", *draw(puzzle, task.board.cells_along(path))])
        with suppress(Unreadable, OffTheGrid, LimitReached):
            if got and (path := next(self._readings(task, got), None)):
                blocks.append(["the printed path:", *draw(puzzle, task.board.cells_along(path))])
        return side_by_side(blocks, shutil.get_terminal_size((120, 24)).columns) if blocks else []
