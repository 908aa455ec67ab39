"""`Task`: a puzzle as the engines see it, and the check that every path must pass."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from operator import contains

from gridwalk.models.basics.errors import EngineFault, LimitReached, quoted
from gridwalk.models.basics.grid import BLOCKED
from gridwalk.models.basics.limits import MAX_SHIFT
from gridwalk.models.board import Board, Path, reversed_loop
from gridwalk.models.formulas.memory import Memory
from gridwalk.models.formulas.tree import State
from gridwalk.models.measures.totals import LENGTH
from gridwalk.models.objectives import ANY_PATH, Objective
from gridwalk.models.rules.rule import Demands, Rule

ENDLESS = "a walk could go on for ever; give a maximum length, or a maximum sum over positive cells"


@dataclass(frozen=True)
class Task:
    board: Board
    rules: tuple[Rule, ...] = ()
    objectives: tuple[Objective, ...] = ()
    states: tuple[State, ...] = ()
    """Those that the user has named, and wants to see."""
    carried: tuple[State, ...] = ()
    """The states that its formulas name."""
    is_narrowed: bool = False

    @property
    def may_grow(self) -> bool:
        """With a state, only unfolding the walks shows whether they end."""
        return bool(self.carried)

    @cached_property
    def narrowed(self) -> "Task":
        """Without the cells and steps that the rules forbid outright. Only the default engine cuts the board."""
        return self if self.is_narrowed else replace(self, rules=(), is_narrowed=True).with_rules(*self.rules)

    def with_rules(self, *more: Rule) -> "Task":
        board = self.board
        if self.is_narrowed:
            for rule in more:
                board = rule.narrow(board)
        return replace(self, board=board, rules=(*self.rules, *more))

    def on(self, board: Board) -> "Task":
        return self if board is self.board else replace(self, board=board)

    def with_objectives(self, *objectives: Objective) -> "Task":
        return replace(self, objectives=objectives)

    @property
    def stage_objectives(self) -> list[Objective]:
        """The objectives, then the tie-break between spellings of one number: equal values differ only in length."""
        objectives = list(self.objectives)
        numbers = [objective for objective in objectives if objective.measure.is_spelled]
        if numbers and any(self.board.values[cell] == 0 for cell in self.board.starts):
            objectives.append(Objective(LENGTH, numbers[0].maximize))
        return objectives or [ANY_PATH]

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
        return [rule for rule in self.beyond_the_board if not rule.add_demands(self.board, Demands())]

    @cached_property
    def beyond_the_board(self) -> list[Rule]:
        return [rule for rule in self.rules if not (self.is_narrowed and rule.is_said_by_narrowing(self.board))]

    @cached_property
    def memories(self) -> list[Memory]:
        """Of the rules that have one."""
        return [memory for rule in self.beyond_the_board if (memory := rule.cached_memory(self.board))]

    @property
    def has_all_memories(self) -> bool:
        return len(self.memories) == len(self.beyond_the_board)

    def require_memories(self) -> None:
        if not self.has_all_memories:
            raise LimitReached(f"beside these rules, a walk can remember only {MAX_SHIFT} cells to visit")

    @cached_property
    def relaxed(self) -> "Task":
        """Without the rules that are slow to solve for, but easy to mend afterwards. Itself, if it has none."""
        kept = tuple(rule for rule in self.rules if not (rule.is_met_by_chance and rule in self.beyond_demands))
        return replace(self, rules=kept) if len(kept) < len(self.rules) else self

    @cached_property
    def remembers_route(self) -> bool:
        return any(rule.remembers_route for rule in self.beyond_demands)

    @cached_property
    def is_endless(self) -> bool:
        """Cells may be revisited, and no rule caps something that grows with every step."""
        if not self.board.revisits or self.may_grow:
            return False
        narrowed = self.narrowed
        return not any(all(w.least_into[c] > 0 for c in narrowed.board.cells) for w, _ in narrowed.demands.caps)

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
        if not self.board.closed:
            return path
        other = reversed_loop(path)
        if self.fault(other):
            return path
        return max(path, other, key=lambda loop: (self.scores(loop), -loop[1]))


def _faults_of_route(board: Board, path: Path) -> Iterator[str]:
    """Faults in the steps and the ends, in the order in which a reader meets them."""
    if not path:
        yield "it has no cells"
    seen: set[int] = set()
    # Nearly every path is legal, and that is far quicker to see than where a fault is.
    is_walk = len(path) > 1 and all(map(contains, map(board.steps.__getitem__, path), path[1:]))
    is_a_path = is_walk and len(set(path)) == len(path)
    doubted = () if is_a_path else path
    for step, cell in enumerate(doubted, 1):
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
