"""What follows at once in the plain model: CP-SAT loads it, propagates, and stops before it would search."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterable
from itertools import pairwise

from gridwalk.models.basics.lazy import cp_model
from gridwalk.models.board import Board
from gridwalk.models.encodings.model import Reason
from gridwalk.models.rules.rule import Rule
from gridwalk.models.rules.takes import Fact
from gridwalk.solver.control import tuning
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.cpsat.circuit import Circuit
from gridwalk.solver.cpsat.run import Attempt, allow, new_solver, race

_PROPAGATION_WORK = 400_000  # on wide domains it may creep on for hours, a unit at a time


class Consequences:
    def __init__(self, model: Circuit, attempt: Attempt | None) -> None:
        """Without an attempt, or from one that was broken off, nothing follows."""
        self.model = model
        self.response = attempt.solver.response_proto if attempt else None  # its fields live only as long as it does

    def __contains__(self, fact: Fact) -> bool:
        if self.response is None or not self.response.tightened_variables:
            return False
        domain = self.response.tightened_variables[fact.flag(self.model).index].domain
        return bool(domain[0] == domain[1] == fact.is_taken)


class Propagator:
    """Each reason's constraints hang on an assumption literal, so that a question may use only some of the clues."""

    def __init__(self, board: Board, rules: Iterable[tuple[str, Rule]], budget: Budget) -> None:
        """Each rule comes with words for it, which serve unless it has its own."""
        self.budget = budget
        self.model = Circuit(board, budget)
        model = self.model
        for words, rule in rules:
            model.because(words)
            rule.encode_for_hints(model)
        model.because(None)
        self.assumptions: dict[Reason, int] = {}
        for (first, reason), (after, _) in pairwise(model.reasons):
            if reason and first < after:
                if reason not in self.assumptions:
                    self.assumptions[reason] = model.flag("assumption").index
                for index in range(first, after):
                    model.cp.proto.constraints[index].enforcement_literal.append(self.assumptions[reason])
        self.fixed: dict[int, int] = {}
        self._is_creeping = False
        """A propagation has used up its allowance. Others would too, so from then on nothing follows."""

    def follows(self, grounds: Collection[Reason | Fact]) -> Consequences | None:
        """None if they contradict each other."""
        if not self._assume(grounds):
            return None
        solver = new_solver(self.budget, lp=False)
        solver.parameters.stop_after_root_propagation = solver.parameters.fill_tightened_domains_in_response = True
        solver.parameters.cp_model_probing_level = 0
        work = _PROPAGATION_WORK if self.model.widest_domain > tuning.NARROW_DOMAIN else math.inf
        attempt = self._run(solver, work)
        if attempt and attempt.work >= work:
            self._is_creeping = True
        return None if attempt and attempt.status == cp_model.INFEASIBLE else Consequences(self.model, attempt)

    def _run(self, solver: cp_model.CpSolver, work: float) -> Attempt | None:
        if self._is_creeping:
            return None
        solver.parameters.use_sat_inprocessing = False
        allow(solver, work, self.budget)
        (attempt,) = race(self.model, [solver])
        self.budget.check()  # what the clock has cut short says nothing of a step's level
        return attempt

    def _assume(self, grounds: Collection[Reason | Fact]) -> bool:
        """Fixes them in the model. False if they plainly contradict each other."""
        fixed = dict.fromkeys(self.assumptions.values(), 0)
        for ground in grounds:
            if isinstance(ground, Reason):
                fixed[self.assumptions[ground]] = 1
            elif (flag := ground.flag(self.model)) is self.model.false:
                if ground.is_taken:
                    return False
            elif fixed.setdefault(flag.index, int(ground.is_taken)) != ground.is_taken:
                return False
        self._fix(fixed)
        return True

    def _fix(self, fixed: dict[int, int]) -> None:
        """Only what differs from the last question is written."""
        for index in {index for index, _ in fixed.items() ^ self.fixed.items()}:
            domain = self.model.cp.proto.variables[index].domain
            domain[0], domain[1] = fixed.get(index, 0), fixed.get(index, 1)
        self.fixed = fixed
