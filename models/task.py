"""`Task`: a puzzle as the engines see it, and the check that every path must pass."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gridwalk.models import rules
from gridwalk.models.board import Board, Path
from gridwalk.models.custom import Custom, CustomObjective, CustomRule, UserObjective, UserRule
from gridwalk.models.errors import EngineFault, InputError, quoted
from gridwalk.models.grid import BLOCKED
from gridwalk.models.objectives import Objective, objective_named
from gridwalk.models.puzzle import Puzzle
from gridwalk.models.rules import Demands, Rule


@dataclass(frozen=True)
class Task:
    board: Board
    rules: tuple[Rule, ...]
    objectives: tuple[Objective, ...] = ()

    @classmethod
    def of(cls, puzzle: Puzzle, custom: Sequence[Custom] = ()) -> "Task":
        for hook in custom:
            if not isinstance(hook, Custom):
                raise InputError(f"custom takes CustomRule and CustomObjective objects, not {quoted(hook)}")
        if custom and puzzle.revisits:
            raise InputError("a walk with revisits has no cell and arc variables, so it takes nothing custom")
        board = Board(puzzle)
        own_rules = [UserRule(hook) for hook in custom if isinstance(hook, CustomRule)]
        own_objectives = [UserObjective(hook.maximize, hook) for hook in custom if isinstance(hook, CustomObjective)]
        objectives = (*map(objective_named, puzzle.objective), *own_objectives)
        return cls(board, (*_rules_of(puzzle, board), *own_rules), objectives)

    def with_rules(self, *more: Rule) -> "Task":
        return replace(self, rules=(*self.rules, *more))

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
        """The rules that `demands` does not state in full. A shortcut must know each of them, or stand aside."""
        return [rule for rule in self.rules if not rule.add_demands(self.board, Demands())]

    @cached_property
    def remembers_route(self) -> bool:
        return any(rule.remembers_route for rule in self.rules)

    def blocks(self, path: Path) -> bool:
        return any(rule.blocks(self.board, path) for rule in self.beyond_demands)

    def fault(self, path: Path) -> str | None:
        """Why the path, in the direction given, is not legal, or None."""
        if fault := next(_faults_of_route(self.board, path), None):
            return fault
        for rule in self.rules:
            if fault := rule.fault(self.board, path):
                return fault
        return None

    def verified(self, path: Path, engine: str) -> Path:
        if fault := self.fault(path):
            cells = " ".join(map(self.board.name, path))
            raise EngineFault(f"the {engine} engine returned the path {quoted(cells, 200)}, but {fault}")
        return path

    def identity(self, path: Path) -> Path:
        """The same for every way of writing one path. A loop may start anywhere and run either way."""
        if not self.board.closed:
            return tuple(path)
        lowest = path.index(min(path))
        loop = (*path[lowest:], *path[:lowest])
        return min(loop, (loop[0], *loop[:0:-1]))

    def stands_for_its_loop(self, path: Path) -> bool:
        """A legal loop from its lowest cell is found in up to two directions. Is this the one that counts?"""
        return not self.board.closed or path[1] < path[-1] or self.fault([path[0], *path[:0:-1]]) is not None


def _rules_of(puzzle: Puzzle, board: Board) -> Iterator[Rule]:
    if puzzle.sum is not None:
        yield rules.Sum(puzzle.sum)
    if puzzle.length is not None:
        yield rules.Length(puzzle.length)
    if puzzle.sum_mod:
        yield rules.SumMod(puzzle.sum_mod)
    if puzzle.divisible_by:
        yield rules.DivisibleBy(puzzle.divisible_by)
    if puzzle.visit_all:
        yield rules.Visit(tuple(board.cells))
    if puzzle.visit:
        yield rules.Visit(tuple(map(board.index, puzzle.visit)))
    if puzzle.in_order:
        yield rules.InOrder(tuple(map(board.index, puzzle.in_order)))
    if puzzle.numbered:
        yield rules.Numbered(tuple(sorted((value, cell) for cell, value in enumerate(board.values) if value > 0)))
    if puzzle.distinct:
        yield rules.Distinct()
    if puzzle.increasing:
        yield rules.Increasing()
    if puzzle.ends_adjacent:
        yield rules.EndsAdjacent()


def _faults_of_route(board: Board, path: Path) -> Iterator[str]:
    """Faults in the steps and the ends, in the order in which a reader meets them."""
    if not path:
        yield "it has no cells"
    seen: set[int] = set()
    for step, cell in enumerate(path, 1):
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
