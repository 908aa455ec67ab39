"""Why a puzzle has no path: pairs, rules or clues that conflict, none of them spare (a minimal unsatisfiable set)."""

from collections.abc import Sequence
from contextlib import suppress

from gridwalk.models.basics.errors import InputError, LimitReached, quoted
from gridwalk.models.basics.graphs import distances
from gridwalk.models.board import Board
from gridwalk.models.board.chain import chained
from gridwalk.models.custom import CustomRule, UserRule
from gridwalk.models.rules.cell_count import CellCount
from gridwalk.models.rules.joins import Joins
from gridwalk.models.task import Task
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.hooks import task_with
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.puzzle import changed, implied_keys, with_meanings_written
from gridwalk.puzzle.tasks import rules_by_key
from gridwalk.puzzle.traits import keys_in_force
from gridwalk.questions.question import Question
from gridwalk.questions.thinning import fewest
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.engines import Engine

_COUNTS = ("row_counts", "column_counts")
_SECONDS = 12.0
_SECONDS_A_RULE = 4.0
_MOST_NAMED = 12
_MAY_BE_SPARE = " (time ran out, so some of these may be spare)"


def why_no_path(question: Question) -> str:
    """For a puzzle that is proved to have none."""
    board, engine, budget = board_of(question.puzzle), question.engine, question.budget.at_most(_SECONDS)
    if board.pairs and (reason := _conflicting_pairs(board, engine, budget.at_most(2 * _SECONDS / 3))):
        return reason
    for cells, name in ((board.cells, "cell"), (board.starts, "start cell"), (board.ends, "end cell")):
        if not cells:
            return f"every {name} is blocked"
    if board.ends.isdisjoint(distances(board.starts, board.steps)):
        return "the end cannot be reached from the start"
    rules = _Rules(question, budget)
    has_counts = any(getattr(rules.puzzle, key) for key in _COUNTS)
    if has_counts or (rules.puzzle.genre and not board.pairs):
        return _conflicting_clues(rules)
    if board.pairs:
        names = [*rules.needed, "filling every cell"] if "visit_all" in rules.implied else rules.needed
        under = f" under these rules: {', '.join(names)}" if names else ""
        return f"the pairs cannot be joined{under}{_MAY_BE_SPARE if rules.undecided else ''}"
    reason = _naming("rule", rules.needed or rules.bounds, ", ")
    if rules.needed and rules.bounds:
        reason += f", among the walks with {rules.bounds[0]}"
    if rules.undecided:
        reason += f" (time ran out, so these may be spare: {', '.join(rules.undecided)})"
    return reason


class _Rules:
    """Each rule in turn is dropped from the puzzle, for good if there is still no path without it."""

    def __init__(self, question: Question, budget: Budget) -> None:
        self.engine, self.budget = question.engine, budget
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

    def _try_without(self, name: str, hooks: list[CustomRule], changes: dict[str, object]) -> None:
        try:
            self.budget.check()
            looser = changed(self.puzzle, **changes)
            if self.engine.best(task_with(looser, hooks), self.budget.at_most(_SECONDS_A_RULE)):
                self.needed.append(name)
            else:
                self.puzzle, self.hooks = looser, hooks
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
    board, genre = board_of(puzzle), legend_of(puzzle).genre
    by_key = [(key, rule) for key, rule in rules_by_key(puzzle, board) if key != "genre"]
    counts = {f"the count of {rule.clue}": rule for _, rule in by_key if isinstance(rule, CellCount)}
    others = [rule for key, rule in by_key if key not in _COUNTS] + [UserRule(hook) for hook in rules.hooks]
    clues = genre.clues(board) if genre else {}

    def conflict(names: list[str]) -> bool:
        kept = set(names)
        own = genre.rules(board, {clue: name for clue, name in clues.items() if name in kept}) if genre else []
        task = Task(board).with_rules(*others, *own, *(counts[name] for name in counts if name in kept))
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
