"""Hint after hint, each checked against the solutions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from gridwalk.models.basics.errors import EngineFault, InputError, quoted
from gridwalk.models.basics.ranges import Congruence, Range
from gridwalk.models.hint import LEVELS, Deduction, Filled, Kind, Level, Mark, given_numbers
from gridwalk.models.number.remainder import NumberRemainder
from gridwalk.models.rules.remembering import Holds
from gridwalk.models.rules.rule import Rule
from gridwalk.models.rules.takes import Fact
from gridwalk.models.task import Task
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.tasks import rules_by_key, task_of
from gridwalk.questions.divisors import require_divisors
from gridwalk.questions.hints.deducer import Deducer
from gridwalk.questions.hints.lines import LineDeducer
from gridwalk.questions.hints.numbers import NumberDeducer
from gridwalk.questions.hints.solutions import Solutions
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.engines import DEFAULT


def deducer_for(task: Task, budget: Budget, words: Sequence[str] = ()) -> Deducer:
    """It knows the rules alone. What an objective adds to them, only a solve shows."""
    return LineDeducer(task, budget, words) if given_numbers(task) is None else NumberDeducer(task, budget)


def advise(puzzle: Puzzle, read: Callable[[Task], list[Mark]], budget: Budget, every: bool) -> Iterator[Deduction]:
    """The next step from the attempt that is `read`, or its first mistake; or with `every`, all steps to the end."""
    words = words_for_rules(puzzle)
    task = task_of(puzzle, check_clock=budget.check)
    require_divisors(puzzle, task, DEFAULT, budget)
    marks = read(task)
    best = DEFAULT.best(task, budget)
    if best is None:
        yield Deduction(kind="none")
        return
    solutions = Solutions(task.tied_with(best).with_objectives(), best, budget)
    with suppress(InputError):  # a piece whose ends touch stands for a whole loop only if that is a best one
        marks = read(solutions.task)
    deducer = deducer_for(task, budget, words)
    place = solutions.first_mistake(marks)
    for mark in marks[:place]:
        deducer.learn(mark)
    if isinstance(deducer, NumberDeducer):
        filled = {mark.cell for mark in marks if isinstance(mark, Filled)}
        deducer.known += [join for join in deducer.joins() if not every or filled.intersection(join.edge)]
    if place is not None:
        yield _as_it_stands(deducer, deducer.against(marks[place]), "mistake")
        return
    hints = _walk_through(deducer, solutions, marks)
    yield from hints if every else islice((hint for hint in hints if hint.is_told), 1)


def _walk_through(deducer: Deducer, solutions: Solutions, marks: list[Mark]) -> Iterator[Deduction]:
    levels: set[Level | None] = set()
    is_solved = _is_solved(deducer, solutions, marks)
    while not is_solved:
        solution = solutions.known_with(marks)[0]
        found = deducer.next_step(solution, partial(solutions.all_have, marks=marks))
        if found is None:
            break
        for step in (found, *found.more):
            mark = step.filled or step.fact
            if mark is None or not solutions.all_known_have(mark, marks):
                raise EngineFault("a hint would rule out a solution that is legal in plain Python")
            yield _as_it_stands(deducer, step, "avoid" if step.fact and not step.fact.is_taken else "take")
            marks.append(mark)
            deducer.learn(mark)
            if step.filled and step.fact and deducer.numbers.keys() >= set(step.fact.edge):
                deducer.known.append(step.fact)
        levels.add(found.level)
        is_solved = not deducer.open_steps(solution)
    hardest = next((level for level in reversed(LEVELS) if level in levels), None)
    kind: Kind = "solved" if is_solved or _is_solved(deducer, solutions, marks) else "several"
    yield _as_it_stands(deducer, Deduction(level=hardest), kind)


def _as_it_stands(deducer: Deducer, deduction: Deduction, kind: Kind) -> Deduction:
    return replace(deduction, kind=kind, known=list(deducer.known), numbers=dict(deducer.numbers))


def _is_solved(deducer: Deducer, solutions: Solutions, marks: list[Mark]) -> bool:
    """With several solutions, the lines may be all of one and only part of another."""
    board = deducer.board
    drawn = {fact.edge for fact in deducer.known if fact.is_taken}
    if not deducer.open_steps(solutions.known_with(marks)[0]):
        return True
    cells = {cell for edge in drawn for cell in edge}
    is_one_piece = len(cells) == len(drawn) + board.steps_fewer
    if not (is_one_piece and cells >= board.certain_ends and len(cells) >= deducer.task.demands.shortest):
        return False
    unused = [Fact(*edge, is_taken=False) for edge in board.unchained.each_edge() if edge not in drawn]
    return solutions.allow([*marks, *unused])


def words_for_rules(puzzle: Puzzle) -> list[str]:
    if puzzle.revisits:
        raise InputError("a hint is a step to draw once, so it cannot go with revisits")
    return [_words(puzzle, key, rule) for key, rule in rules_by_key(puzzle, board_of(puzzle))]


def _words(puzzle: Puzzle, key: str, rule: Rule) -> str:
    if key == "genre" and isinstance(rule, Holds):
        return ""  # where a path starts and ends is too plain to be named
    if key == "require":
        text = (
            rule.words.removeprefix("it breaks ")
            if isinstance(rule, Holds | NumberRemainder)
            else quoted(getattr(rule, "formula", ""), 80)
        )
        return f"the path keeps to {text}"
    said = (Puzzle.model_fields[key].description or key).rstrip(".")
    said = said[0].lower() + said[1:]
    value = getattr(puzzle, key)
    if isinstance(value, Range | Congruence):
        return f"{said} is {value}"
    return said.replace(" this", f" {value}")
