"""From a puzzle's keys to the task that the engines work on."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from gridwalk.models.board import Board
from gridwalk.models.formulas.parsing import Scope
from gridwalk.models.formulas.tree import Node, states_in
from gridwalk.models.number.remainder import NumberRemainder
from gridwalk.models.objectives import Objective
from gridwalk.models.rules.rule import Rule
from gridwalk.models.task import Task
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.formulas import objectives_in, scope_of, tree_of
from gridwalk.puzzle.keys import Keys
from gridwalk.puzzle.requirements import rules_for
from gridwalk.puzzle.traits import keys_in_force
from gridwalk.puzzle.translation import as_measure, terms_in


def task_of(
    puzzle: Keys,
    more: Sequence[Rule | Objective] = (),
    check_clock: Callable[[int], None] = lambda work: None,
) -> Task:
    board = board_of(puzzle, check_clock)
    scope = scope_of(puzzle)
    rules = [*(rule for _, rule in rules_by_key(puzzle, board)), *(it for it in more if isinstance(it, Rule))]
    objectives = [*objectives_in(puzzle), *(it for it in more if isinstance(it, Objective))]
    later_terms = [term for it in more if isinstance(it, Objective) for term in terms_in(it.measure)]
    carried = states_in(*formula_terms(puzzle), *later_terms)
    return Task(board, tuple(rules), tuple(objectives), tuple(node.word for node in scope.states.values()), carried)


def formula_terms(puzzle: Keys) -> list[Node]:
    """What its requirements and objectives say about cells and steps."""
    required = [as_measure(tree_of(text, scope_of(puzzle))) for text in puzzle.require]
    measures = [*required, *(objective.measure for objective in objectives_in(puzzle))]
    return [term for measure in measures for term in terms_in(measure)]


def rules_by_key(puzzle: Keys, board: Board) -> Iterator[tuple[str, Rule]]:
    for name, traits in keys_in_force(puzzle).items():
        made = traits.rule(getattr(puzzle, name), board) if traits.rule else []
        if name == "require":
            made = [rule for text in puzzle.require for rule in _required(text, scope_of(puzzle))]
        for rule in made if isinstance(made, list) else [made]:
            yield from ((name, part) for part in (rule.parts(board) if isinstance(rule, NumberRemainder) else [rule]))


@lru_cache(maxsize=1024)
def _required(text: str, scope: Scope) -> list[Rule]:
    return list(rules_for(tree_of(text, scope), text))
