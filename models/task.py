"""`Task`: a puzzle as the engines see it, and the check that every path must pass."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import contains
from typing import TYPE_CHECKING

from gridwalk.models.board import Board, Path, reversed_loop
from gridwalk.models.custom import Custom, CustomObjective, CustomRule, UserMeasure, UserRule
from gridwalk.models.errors import EngineFault, InputError, quoted
from gridwalk.models.grid import BLOCKED
from gridwalk.models.measures.weights import Weights
from gridwalk.models.objectives import Objective, read_objective
from gridwalk.models.rules.rule import Demands, Rule
from gridwalk.models.traits import rules_by_key

if TYPE_CHECKING:
    from gridwalk.models.puzzle import Puzzle


ENDLESS = "a walk could go on for ever; give a maximum length, or a maximum sum over positive cells"
_A_STAGE = 10**120
"""More than any total, so that an earlier objective outweighs all the later ones."""


@dataclass(frozen=True)
class Task:
    board: Board
    """Without the cells and steps that the rules forbid outright."""
    rules: tuple[Rule, ...] = ()
    objectives: tuple[Objective, ...] = ()

    @classmethod
    def of(cls, puzzle: "Puzzle", custom: Sequence[Custom] = ()) -> "Task":
        if custom and puzzle.revisits:
            raise InputError("a walk with revisits has no cell and arc variables, so it takes nothing custom")
        board = Board(puzzle)
        rules = [rule for _, rule in rules_by_key(puzzle, board)]
        objectives = list(map(read_objective, puzzle.objective))
        for hook in custom:
            if isinstance(hook, CustomRule):
                rules.append(UserRule(hook))
            elif isinstance(hook, CustomObjective):
                objectives.append(Objective(UserMeasure(hook), hook.maximize, hook.name))
            elif isinstance(hook, str):  # the puzzle checks it as one of its own
                objectives += map(read_objective, puzzle.model_copy(update={"objective": hook}).objective)
            else:
                raise InputError(
                    f"custom takes CustomRule and CustomObjective objects, and objectives, not {quoted(hook)}"
                )
        return cls(board, (), tuple(objectives)).with_rules(*rules)

    def with_rules(self, *more: Rule) -> "Task":
        board = self.board
        for rule in more:
            board = rule.narrow(board)
        return Task(board, (*self.rules, *more), self.objectives)

    def with_objectives(self, *objectives: Objective) -> "Task":
        return Task(self.board, self.rules, objectives)

    def tied_with(self, path: Path) -> "Task":
        """The task whose paths are those as good as this one in every objective."""
        return self.with_rules(*(objective.held_at(self.board, path) for objective in self.objectives))

    @cached_property
    def demands(self) -> Demands:
        demands = Demands(shortest=3 if self.board.closed else 1)
        for rule in self.rules:
            rule.add_demands(self.board, demands)
        demands.shortest = max(demands.shortest, len(demands.cells))
        if not self.board.revisits:
            demands.longest = min(demands.longest, len(self.board.cells))
        return demands

    @cached_property
    def beyond_demands(self) -> list[Rule]:
        """The rules that the board and `demands` do not state in full. A counter must know each, or stand aside."""
        return [rule for rule in self.rules if not rule.add_demands(self.board, Demands())]

    @cached_property
    def loosened(self) -> "Task":
        """Without the rules that are slow to solve for, but easy to mend afterwards. Itself, if it has none."""
        kept = tuple(rule for rule in self.rules if not (rule.is_met_by_chance and rule in self.beyond_demands))
        return Task(self.board, kept, self.objectives) if len(kept) < len(self.rules) else self

    @cached_property
    def remembers_route(self) -> bool:
        return any(rule.remembers_route for rule in self.beyond_demands)

    @cached_property
    def costs(self) -> Weights | None:
        """All the objectives as one total to make smallest, if each has weights."""
        total = Weights(self.board)
        for objective in self.objectives:
            if (costs := objective.costs(self.board)) is None:
                return None
            total = total.times(_A_STAGE).plus(costs)
        return total

    @cached_property
    def is_endless(self) -> bool:
        """Cells may be revisited, and no rule caps something that grows with every step."""
        cells = self.board.cells
        return self.board.revisits and not any(all(w.least_into[c] > 0 for c in cells) for w, _ in self.demands.caps)

    def blocks(self, path: Path) -> bool:
        return any(rule.blocks(self.board, path) for rule in self.beyond_demands)

    def fault(self, path: Path) -> str | None:
        """Why the path, in the direction given, is not legal, or None."""
        if fault := next(_faults_of_route(self.board.whole, path), None):
            return fault
        path = tuple(path)
        for rule in self.rules:
            if fault := rule.fault(self.board, path):
                return fault
        return None

    def verified(self, path: Path, engine: str) -> Path:
        if fault := self.fault(path):
            cells = " ".join(map(self.board.name, path))
            raise EngineFault(f"the {engine} engine returned the path {quoted(cells, 200)}, but {fault}")
        return path

    def scores(self, path: Path) -> list[int]:
        """A key that orders paths, the best highest."""
        return [objective.score(self.board, path) for objective in self.objectives]

    def identity(self, path: Path) -> Path:
        """The same for every way of writing one path. A loop may start anywhere and run either way."""
        if not self.board.closed:
            return tuple(path)
        lowest = path.index(min(path))
        loop = (*path[lowest:], *path[:lowest])
        return min(loop, tuple(reversed_loop(loop)))

    def as_listed(self, path: Path) -> Path:
        """A loop counts once: in the better of its legal directions, or on a tie, towards its lower neighbour."""
        if not self.board.closed or self.fault(other := reversed_loop(path)):
            return path
        return max(path, other, key=lambda loop: (self.scores(loop), -loop[1]))


def _faults_of_route(board: Board, path: Path) -> Iterator[str]:
    """Faults in the steps and the ends, in the order in which a reader meets them."""
    if not path:
        yield "it has no cells"
    seen: set[int] = set()
    # Nearly every path is legal, and that is far quicker to see than where a fault is.
    is_walk = len(path) > 1 and all(map(contains, map(board.steps.__getitem__, path), path[1:]))
    for step, cell in enumerate(() if is_walk and len(set(path)) == len(path) else path, 1):
        if board.entries[cell] == BLOCKED:
            yield f"step {step} is on the blocked cell {board.name(cell)}"
        if cell in seen and not board.revisits:
            yield f"step {step} revisits cell {board.name(cell)}"
        if step > 1 and cell not in board.steps[path[step - 2]]:
            yield f"step {step}, from {board.name(path[step - 2])} to {board.name(cell)}, is not a legal move"
        seen.add(cell)
    if path[0] not in board.starts:
        yield f"it may not start on cell {board.name(path[0])}"
    if path[-1] not in board.ends:
        yield f"it may not end on cell {board.name(path[-1])}"
    if board.closed and len(path) < 3:
        yield "a loop needs 3 cells or more"
    if board.closed and path[0] not in board.steps[path[-1]]:
        yield f"no legal step closes the loop from {board.name(path[-1])} to {board.name(path[0])}"
