"""Why a puzzle has no path, or no better one.

The reason is pairs, rules or clues that conflict, none of them spare (a minimal unsatisfiable set).
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product

from gridwalk.models.basics.errors import InputError, LimitReached, plural, quoted
from gridwalk.models.basics.graphs import distances
from gridwalk.models.board import Board, Path
from gridwalk.models.board.chain import chained
from gridwalk.models.custom import CustomRule, UserRule
from gridwalk.models.number.measure import SignificantLength
from gridwalk.models.objectives import Objective
from gridwalk.models.rules.cell_count import CellCount
from gridwalk.models.rules.joins import Joins
from gridwalk.models.rules.rule import Rule
from gridwalk.models.task import Task
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.hooks import task_with
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.puzzle import changed, implied_keys, with_meanings_written
from gridwalk.puzzle.tasks import rules_by_key
from gridwalk.puzzle.traits import keys_in_force
from gridwalk.questions.question import Question
from gridwalk.questions.thinning import fewest
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.engines import Engine

_COUNTS = ("row_counts", "column_counts")
_SECONDS = 12.0
_SECONDS_A_RULE = 4.0
_MOST_NAMED = 12
_MAY_BE_SPARE = " (time ran out, so some of these may be spare)"


def why_no_path(question: Question) -> str:
    """For a puzzle that is proved to have none."""
    board = board_of(question.puzzle)
    engine = question.engine
    budget = question.budget.at_most(_SECONDS)
    if board.pairs and (reason := _conflicting_pairs(board, engine, budget.at_most(2 * _SECONDS / 3))):
        return reason
    for cells, name in ((board.cells, "cell"), (board.starts, "start cell"), (board.ends, "end cell")):
        if not cells:
            return f"every {name} is blocked"
    if board.ends.isdisjoint(distances(board.starts, board.steps)):
        return "the end cannot be reached from the start"
    rules = _Rules(question, budget)
    if rules.has_clues:
        return _conflicting_clues(rules)
    if board.pairs:
        names = [*rules.needed, "filling every cell"] if "visit_all" in rules.implied else rules.needed
        under = f" under these rules: {', '.join(names)}" if names else ""
        return f"the pairs cannot be joined{under}{_MAY_BE_SPARE if rules.undecided else ''}"
    return _naming("rule", rules.needed or rules.bounds, ", ") + rules.provisos


def why_no_better(question: Question, best: Path) -> str:
    """For a path that is proved best. To beat it in the first stage is one more rule, with which there is no path."""
    board, objective = question.task.board, question.task.objectives[0]
    stage = next(objective.stages(board, lambda: best)) if objective.measure.is_spelled else objective
    value = stage.shown(board, best)
    if objective.measure.is_spelled:
        wish = f"{'more' if stage.maximize else 'fewer'} than {plural(int(value), 'digit')}"
    else:
        wish = f"a value {'above' if stage.maximize else 'below'} {value}"
    rules = _Rules(question, question.budget.at_most(_SECONDS), (stage.beating(board, best),))
    if rules.has_clues:
        return f"{wish} is out of reach: {_conflicting_clues(rules)}"
    by_the_board = _why_no_longer(board, best) if _counts_cells(stage, board, best) else None
    names = rules.needed or rules.bounds
    if not names:
        return f"{wish} is out of reach, whatever the rules" + (f": {by_the_board}" if by_the_board else "")
    reason = f"{wish} conflicts with {'these rules' if names[1:] else 'this rule'}: {', '.join(names)}{rules.provisos}"
    return f"{reason}; {by_the_board}" if by_the_board else reason


def _counts_cells(stage: Objective, board: Board, best: Path) -> bool:
    """Only a longer path could be better."""
    weights = stage.measure.weights(board)
    is_every_digit = isinstance(stage.measure, SignificantLength) and stage.measure.value(board, best) == len(best)
    is_the_length = is_every_digit or bool(weights and weights.is_length)
    return is_the_length and stage.maximize and not board.revisits


def _why_no_longer(board: Board, path: Path) -> str | None:
    if len(path) == len(board.cells):
        return "the path is on every open cell"
    colours = board.colours
    if not colours or board.pairs:
        return None
    counts = [sum(colours[cell] == colour for cell in board.cells) for colour in (0, 1)]
    longest = 2 * min(counts) if board.closed else 0
    for first, last in product({colours[cell] for cell in board.starts}, {colours[cell] for cell in board.ends}):
        with_like_ends = 2 * min(counts[first] - 1, counts[1 - first]) + 1
        if not board.closed:
            longest = max(longest, with_like_ends if first == last else 2 * min(counts))
    if len(path) < longest:
        return None
    return f"each step changes chessboard colour, and the colours have {counts[0]} and {counts[1]} cells"


class _Rules:
    """Each rule in turn is dropped from the puzzle, for good if there is still no path without it."""

    def __init__(self, question: Question, budget: Budget, kept: tuple[Rule, ...] = ()) -> None:
        """Those that are `kept` hold beside the puzzle's, and are never dropped."""
        self.engine = question.engine
        self.budget = budget
        self.kept = kept
        self.carried = question.task.carried if kept else ()
        puzzle = with_meanings_written(question.puzzle)
        # Walks that nothing bounds, once a rule is dropped, can be sought only as a minimum.
        self.puzzle = changed(puzzle, objective="min-length" if puzzle.revisits else None)
        self.hooks = [hook for hook in question.custom if isinstance(hook, CustomRule)]
        self.implied = [key for key, value in implied_keys(dict(puzzle)).items() if getattr(puzzle, key) == value]
        self.needed: list[str] = []
        self.undecided: list[str] = []
        self.bounds: list[str] = []
        """Without one of these, the walks would be endless."""
        for hook in self.hooks:
            self._try_without(hook.name, [other for other in self.hooks if other is not hook], {})
        for key, traits in keys_in_force(puzzle).items():
            if traits.role == "constraint" and key not in ("require", *_COUNTS, *self.implied):
                self._try_without(key, self.hooks, {key: None})
        for text in puzzle.require:
            others = [other for other in self.puzzle.require if other != text]
            self._try_without(f"require {quoted(text, 200)}", self.hooks, {"require": others})

    @property
    def has_clues(self) -> bool:
        puzzle = self.puzzle
        has_counts = any(getattr(puzzle, key) for key in _COUNTS)
        return has_counts or bool(puzzle.genre and not legend_of(puzzle).has_pairs)

    @property
    def provisos(self) -> str:
        bounded = f", among the walks with {self.bounds[0]}" if self.needed and self.bounds else ""
        spare = f" (time ran out, so these may be spare: {', '.join(self.undecided)})" if self.undecided else ""
        return bounded + spare

    def _try_without(self, name: str, hooks: list[CustomRule], changes: dict[str, object]) -> None:
        try:
            self.budget.check()
            relaxed = changed(self.puzzle, **changes)
            task = task_with(relaxed, hooks).with_rules(*self.kept)
            task = replace(task, carried=self.carried or task.carried)
            if self.engine.best(task, self.budget.at_most(_SECONDS_A_RULE)):
                self.needed.append(name)
            else:
                self.puzzle, self.hooks = relaxed, hooks
        except InputError:
            self.bounds.append(f"{name} {getattr(self.puzzle, name)}" if name in changes else name)
        except LimitReached:
            self.needed.append(name)
            self.undecided.append(name)


def _conflicting_pairs(board: Board, engine: Engine, budget: Budget) -> str | None:
    """None unless they conflict by themselves, under no other rule. A pair that is left out frees its cells."""

    def conflict(names: list[str]) -> bool:
        pairs = {name: board.pairs[name] for name in names}
        return bool(pairs) and engine.best(Task(chained(board.unchained, pairs), (Joins(),)), budget) is None

    with suppress(LimitReached):
        if conflict(list(board.pairs)):
            names, is_minimal = fewest(list(board.pairs), conflict)
            return _naming("pair", names, ", ", "joined") + ("" if is_minimal else _MAY_BE_SPARE)
    return None


def _conflicting_clues(rules: _Rules) -> str:
    puzzle = rules.puzzle
    board = board_of(puzzle)
    genre = legend_of(puzzle).genre
    by_key = [(key, rule) for key, rule in rules_by_key(puzzle, board) if key != "genre"]
    counts = {f"the count of {rule.clue}": rule for _, rule in by_key if isinstance(rule, CellCount)}
    others = [rule for key, rule in by_key if key not in _COUNTS] + [UserRule(hook) for hook in rules.hooks]
    clues = genre.clues(board) if genre else {}

    def conflict(names: list[str]) -> bool:
        kept = set(names)
        own = genre.rules(board, {clue: name for clue, name in clues.items() if name in kept}) if genre else []
        task = Task(board).with_rules(*rules.kept, *others, *own, *(counts[name] for name in counts if name in kept))
        return rules.engine.best(task, rules.budget) is None

    names, is_minimal = fewest([*clues.values(), *counts], conflict)
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED:] = [f"and {len(names) - _MOST_NAMED} more"]
    under = " and ".join(filter(None, [puzzle.genre, *rules.needed]))
    reason = _naming("clue", names, "; ") if names else f"these rules cannot be met: {under}"
    if names and under:
        reason = f"under {under}, {reason}"
    return reason if is_minimal and not rules.undecided else reason + _MAY_BE_SPARE


def _naming(noun: str, names: Sequence[str], separator: str, verb: str = "met") -> str:
    if len(names) > 1:
        return f"these {noun}s conflict: {separator.join(names)}"
    return f"this {noun} cannot be {verb}: {separator.join(names)}"
