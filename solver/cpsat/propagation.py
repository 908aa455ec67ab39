"""What follows at once in the plain model: CP-SAT loads it, propagates, and stops before it would search."""

from collections.abc import Collection, Iterable
from itertools import pairwise

from ortools.sat.python.cp_model import INFEASIBLE, MODEL_INVALID, CpSolver

from gridwalk.models.board import Board
from gridwalk.models.encodings.model import Reason
from gridwalk.models.errors import EngineFault
from gridwalk.models.rules.rule import Rule
from gridwalk.models.rules.takes import Fact
from gridwalk.solver.budget import Budget
from gridwalk.solver.cpsat.circuit import Circuit
from gridwalk.solver.cpsat.graph import whole
from gridwalk.solver.cpsat.run import allow, new_solver


class Consequences:
    def __init__(self, model: Circuit, solver: CpSolver) -> None:
        self.model, self.response = model, solver.response_proto  # its fields live only as long as it does

    def __contains__(self, fact: Fact) -> bool:
        domain = self.response.tightened_variables[fact.flag(self.model).index].domain
        return bool(domain[0] == domain[1] == fact.is_taken)


class Propagator:
    """Each reason's constraints hang on a switch, so that a question may use only some of the clues."""

    def __init__(self, board: Board, rules: Iterable[tuple[str, Rule]], budget: Budget) -> None:
        """Each rule comes with words for it, which serve unless it has its own."""
        self.budget, self.model = budget, Circuit(board, whole(board), budget)
        model = self.model
        for words, rule in rules:
            model.because(words)
            rule.encode(model)
        model.because(None)
        self.switches: dict[Reason, int] = {}
        for (first, reason), (after, _) in pairwise(model.reasons):
            if reason and first < after:
                if reason not in self.switches:
                    self.switches[reason] = model.flag("switch").index
                for index in range(first, after):
                    model.cp.proto.constraints[index].enforcement_literal.append(self.switches[reason])
        self._fixed: dict[int, int] = {}

    def follows(self, grounds: Collection[Reason | Fact], probing: bool = False) -> Consequences | None:
        """None if they contradict each other. With `probing` it also supposes, many times over."""
        solver = new_solver(self.budget, lp=False)
        solver.parameters.stop_after_root_propagation = solver.parameters.fill_tightened_domains_in_response = True
        solver.parameters.cp_model_probing_level = 2 * probing
        return None if self._is_refuted(grounds, solver) else Consequences(self.model, solver)

    def is_refuted_by_search(self, grounds: Collection[Reason | Fact], work: float) -> bool:
        allow(solver := new_solver(self.budget, lp=False), work, self.budget)
        return self._is_refuted(grounds, solver)

    def _is_refuted(self, grounds: Collection[Reason | Fact], solver: CpSolver) -> bool:
        self.budget.check(1000)
        fixed = dict.fromkeys(self.switches.values(), 0) | {
            self.switches[it]: 1 for it in grounds if type(it) is Reason
        }
        for fact in (it for it in grounds if isinstance(it, Fact)):
            if (flag := fact.flag(self.model)) is self.model.false:
                if fact.is_taken:
                    return True
            elif fixed.setdefault(flag.index, int(fact.is_taken)) != fact.is_taken:
                return True
        self._fix(fixed)
        solver.parameters.use_sat_inprocessing = False
        if (status := solver.solve(self.model.cp)) == MODEL_INVALID:
            raise EngineFault(f"CP-SAT refused the model: {self.model.cp.validate()}")
        return status == INFEASIBLE

    def _fix(self, fixed: dict[int, int]) -> None:
        """Only what differs from the last question is written."""
        for index in {index for index, _ in fixed.items() ^ self._fixed.items()}:
            domain = self.model.cp.proto.variables[index].domain
            domain[0], domain[1] = fixed.get(index, 0), fixed.get(index, 1)
        self._fixed = fixed
