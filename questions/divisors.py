"""A ratio has a meaning only if its divisor is above 0 on every legal path. That is one more solve, for each."""

from dataclasses import replace

from gridwalk.models.basics.errors import PuzzleError, quoted, short
from gridwalk.models.basics.ranges import Range
from gridwalk.models.formulas.parsing import parse
from gridwalk.models.formulas.tree import conjuncts
from gridwalk.models.rules.bound import Bound
from gridwalk.models.rules.rule import Rule
from gridwalk.models.task import Task
from gridwalk.puzzle.formulas import divisors_of, scope_of
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.requirements import rules_for
from gridwalk.puzzle.translation import with_measures
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.engines import Engine


def require_divisors(puzzle: Puzzle, task: Task, engine: Engine, budget: Budget) -> None:
    """A requirement with a ratio cannot vouch for a divisor of its own kind, as it has no meaning yet."""
    for key in ("require", "objective"):
        for divisor, text in divisors_of(puzzle, key).items():
            if divisor.span(task.board)[0] > 0:
                continue
            rules = _without_ratios(puzzle, task) if key == "require" else task.rules
            doubted = replace(task, rules=rules, objectives=()).with_rules(Bound(divisor, Range(max=0)))
            if path := engine.best(doubted, budget):
                cells = short(" ".join(map(task.board.name, path)), 200)
                value = divisor.value(task.board, path)
                cause = f"a divisor must be above 0 on every legal path, but it is {value} on {cells}"
                raise PuzzleError(f"{key}: in {quoted(text, 80)}: {cause}", key)


def _without_ratios(puzzle: Puzzle, task: Task) -> tuple[Rule, ...]:
    """In `turns > 0 and sum / turns > 5` the first part stays."""
    doubtful = set[Rule]()
    for text in puzzle.require:
        parts = [part for part in conjuncts(parse(text, scope_of(puzzle))) if "/" in part.ops]
        doubtful.update(rule for part in parts for rule in rules_for(with_measures(part), text))
    return tuple(rule for rule in task.rules if rule not in doubtful)
