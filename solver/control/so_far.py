"""`BestSoFar`: the best path so far and what is proved about it. It survives a time limit, and reports each stage."""

import logging
import math

from gridwalk.models.basics.errors import EngineFault
from gridwalk.models.board import Board, Path
from gridwalk.models.measures.measure import Shown
from gridwalk.models.objectives import ANY_PATH, Objective, Round
from gridwalk.models.result import Stage
from gridwalk.solver.control.budget import Budget

trace = logging.getLogger("gridwalk.trace")
progress = logging.getLogger("gridwalk.progress")
record = logging.getLogger("gridwalk.shortcuts").debug
"""A shortcut says by this that it has done something, so that a test can tell that it was put to work."""


class BestSoFar:
    def __init__(self, board: Board, budget: Budget, is_traced: bool = False) -> None:
        """Only the solve that a user asked for is traced, not those behind a check or an explanation."""
        self.board = board
        self.budget = budget
        self.is_traced = is_traced
        self.path: Path | None = None
        self.stages: list[Stage] = []
        self.proved_digits = 0
        self.began = 0.0
        self._effort_before = budget.effort.copy()
        self.open(ANY_PATH)

    def start_again(self, budget: Budget) -> None:
        """Another method takes over. It keeps the path, but proves each stage for itself."""
        self.budget = budget
        self.stages = []
        self.proved_digits = 0
        self.open(ANY_PATH)

    def open(self, stage: Objective) -> None:
        self.stage = stage
        self.score: float = stage.score(self.board, self.path) if self.path else -math.inf
        self.upper_bound: float = math.inf
        """No legal path scores higher. Minus infinity says that there is none."""
        self.by = ""
        """What proved the upper bound."""
        self.size = ""
        """The size of the last CP-SAT model, in words."""

    def offer(self, path: Path | None) -> None:
        """Takes a legal path, if it is better than the one in hand."""
        if path and (score := self.stage.score(self.board, path)) > self.score:
            self.path, self.score = path, score
            self._report_progress()

    def cap(self, upper_bound: float, by: str) -> None:
        if upper_bound < self.upper_bound:
            self.upper_bound, self.by = upper_bound, by
            self._report_progress()

    @property
    def is_proved(self) -> bool:
        if self.score > self.upper_bound:
            raise EngineFault(f"the proof by {self.by} rules out a path that is legal in plain Python")
        return self.score == self.upper_bound

    @property
    def bound(self) -> int | None:
        """The upper bound as a value of the open stage."""
        has_no_value = self.stage is ANY_PATH or isinstance(self.stage, Round)
        return None if abs(self.upper_bound) == math.inf or has_no_value else self.stage.sign * int(self.upper_bound)

    def close(self) -> None:
        if not self.is_proved:
            raise EngineFault(f"the stage '{self.stage}' ended without a proof")
        has_value = self.path and self.stage is not ANY_PATH
        self.note(str(self.stage), self.stage.shown(self.board, self.path or ()) if has_value else None, self.by)
        self.upper_bound = math.inf

    def settle(self, path: Path | None, objectives: list[Objective], by: str) -> None:
        """Takes a path that is proved best in all the objectives at once, or the proof that there is none."""
        self.path = path
        for objective in objectives if path else objectives[:1]:
            self.open(objective)
            self.cap(self.score, by)
            self.close()

    def note(self, stage: str, value: Shown | None, by: str) -> None:
        now = self.budget.spent
        effort = self.budget.effort - self._effort_before
        seconds = round(now - self.began, 4)
        counts = {name: effort[name] for name in ("conflicts", "branches")} if effort["solves"] else {}
        self.stages.append(Stage(objective=stage, value=value, by=by, seconds=seconds, **counts))
        if self.is_traced:
            found = "found" if value is None else value
            outcome = "no path" if self.path is None else found
            searched = "".join(f", {count:,} {name}" for name, count in counts.items())
            trace.info("%s: %s, by %s, %s%s, %.3f s", stage, outcome, by, self.size or "no model", searched, seconds)
        self.began = now
        self.size = ""
        self._effort_before = self.budget.effort.copy()

    def _report_progress(self) -> None:
        if self.is_traced and self.stage is not ANY_PATH and not self.stage.measure.is_spelled:
            best = f"best {self.stage.shown(self.board, self.path)}" if self.path else "no path yet"
            progress.info("%s%s", best, "" if self.bound is None else f", and no path beats {self.bound}")
