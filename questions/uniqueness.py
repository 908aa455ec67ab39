"""Is a solution the only one? That is one more solve, with the rule "not this path"."""

from functools import partial
from itertools import islice
from typing import Unpack

from gridwalk.models.basics.grid import Cell
from gridwalk.models.board import Path, Step
from gridwalk.models.result import Uniqueness
from gridwalk.models.rules.other_than import OtherThan
from gridwalk.models.rules.takes import LacksOne, edges_on
from gridwalk.models.task import Task
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.questions.question import Options, Question, naming_the_options
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.engines import DEFAULT, Engine


@naming_the_options
def unique(puzzle: Puzzle, **options: Unpack[Options]) -> Uniqueness:
    """The word "unique", "several" or "none", of the best paths. Only the first is true. Its `results` show why.

    Raises `LimitReached` if the time runs out.
    """
    return uniqueness_of(Question(puzzle, **options))


def uniqueness_of(question: Question) -> Uniqueness:
    question.require_an_end()
    task, budget = question.task, question.budget
    found = up_to_two(task, question.engine, budget)
    question.confirm(len(found), lambda other: len(up_to_two(task, other, budget)))
    results = [question.result(task.as_listed(path)) for path in found]
    return Uniqueness.of(results, partial(shared_edges, question, found))


def shared_edges(question: Question, found: list[Path]) -> list[tuple[Cell, Cell]]:
    """The edges of every best path (the backbone). A path that lacks one of them is sought until there is none."""
    board = question.task.board
    task = question.task.tied_with(found[0]).with_objectives()
    doubted = set.intersection(*(edges_on(board, path) for path in found))
    sure: set[Step] = set()
    while doubted:
        asked = [min(doubted)] if board.revisits else sorted(doubted)  # a walk can remember only one
        if other := question.engine.best(task.with_rules(LacksOne(tuple(asked))), question.budget):
            doubted &= edges_on(board, other)
        else:
            sure = sure.union(asked)
            doubted = doubted.difference(asked)
    return [(board.cell(a), board.cell(b)) for a, b in sorted(sure)]


def up_to_two(task: Task, engine: Engine, budget: Budget) -> list[Path]:
    """Two different best paths, or all that there are."""
    ties = engine.ties(task, budget)
    if ties and ties.network.has_an_end:
        return [task.verified(path, engine.name) for path in islice(ties.each(), 2)]
    first = engine.proof(task, budget, is_traced=True).path
    if first is None:
        return []
    second = another_than(first, task.tied_with(first), budget, engine)
    return [first, second] if second else [first]


def another_than(path: Path, task: Task, budget: Budget, engine: Engine = DEFAULT) -> Path | None:
    return engine.best(task.with_objectives().with_rules(OtherThan(frozenset([tuple(path)]))), budget)
