"""Why a puzzle has no path."""

from collections.abc import Sequence

from gridwalk.models.basics.errors import InputError, LimitReached, quoted
from gridwalk.models.board import distances
from gridwalk.models.custom import Custom, CustomRule
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.hooks import task_with
from gridwalk.puzzle.puzzle import Puzzle, changed, implied_keys, with_meanings_written
from gridwalk.puzzle.traits import keys_in_force
from gridwalk.questions.explain_clues import COUNTS, conflicting_clues
from gridwalk.questions.explain_pairs import conflicting_pairs
from gridwalk.questions.solving import best_path
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.engines import Engine

_SECONDS = 12.0
_SECONDS_A_RULE = 4.0
_MOST_NAMED = 12


def why_no_path(puzzle: Puzzle, engine: Engine, budget: Budget, custom: Sequence[Custom] = ()) -> str:
    """For a puzzle that is proved to have no path: rules that conflict, none of them spare.

    Each rule in turn is dropped, for good if there is still no path without it.
    """
    board, budget = board_of(puzzle), budget.at_most(_SECONDS)
    if board.pairs and (reason := conflicting_pairs(board, engine, budget.at_most(2 * _SECONDS / 3))):
        return reason
    for cells, name in ((board.cells, "cell"), (board.starts, "start cell"), (board.ends, "end cell")):
        if not cells:
            return f"every {name} is blocked"
    if board.ends.isdisjoint(distances(board.starts, board.steps)):
        return "the end cannot be reached from the start"

    puzzle = with_meanings_written(puzzle)
    # Walks that nothing bounds, once a rule is dropped, can be sought only as a minimum.
    puzzle = changed(puzzle, objective="min-length" if puzzle.revisits else None)
    hooks = [hook for hook in custom if isinstance(hook, CustomRule)]
    kept: list[str] = []
    bounds: list[str] = []
    undecided: list[str] = []
    apart = {"require", *COUNTS, *(key for key, it in implied_keys(dict(puzzle)).items() if getattr(puzzle, key) == it)}
    keys = [key for key, traits in keys_in_force(puzzle).items() if traits.role == "constraint" and key not in apart]
    formulas = {f"require {quoted(text, 200)}": text for text in puzzle.require}
    suspects: list[CustomRule | str] = [*hooks, *keys, *formulas]
    for rule in suspects:
        name = rule if isinstance(rule, str) else rule.name
        try:
            budget.check()
            if rule in keys:
                looser = changed(puzzle, **{name: None})
            else:
                looser = changed(puzzle, require=[text for text in puzzle.require if text != formulas.get(name)])
            others = [hook for hook in hooks if hook is not rule]
            task = task_with(looser, others)
            if best_path(task, budget.at_most(_SECONDS_A_RULE), engine) is None:
                puzzle, hooks = looser, others
                continue
        except InputError:  # walks with revisits would be endless without this rule
            bounds.append(f"{name} {getattr(puzzle, name)}" if rule in keys else name)
            continue
        except LimitReached:
            undecided.append(name)
        kept.append(name)

    if board.pairs and not any(getattr(puzzle, key) for key in COUNTS):
        rules = [*kept, *["filling every cell"] * ("visit_all" in apart)]
        may_be_spare = " (time ran out, so some of these may be spare)" * bool(undecided)
        return f"the pairs cannot be joined{' under these rules: ' * bool(rules)}{', '.join(rules)}{may_be_spare}"
    if puzzle.genre or any(getattr(puzzle, key) for key in COUNTS):
        return _with_clues(puzzle, kept, undecided, *conflicting_clues(puzzle, engine, budget, hooks))
    names = ", ".join(kept or bounds)
    reason = f"these rules conflict: {names}" if len(kept) > 1 else f"this rule cannot be met: {names}"
    if kept and bounds:
        reason += f", among the walks with {bounds[0]}"
    return reason + (f" (time ran out, so these may be spare: {', '.join(undecided)})" if undecided else "")


def _with_clues(puzzle: Puzzle, rules: list[str], undecided: list[str], clues: list[str], is_least: bool) -> str:
    under = " and ".join(filter(None, [puzzle.genre, *rules]))
    names = "; ".join(clues[:_MOST_NAMED]) + f"; and {len(clues) - _MOST_NAMED} more" * (len(clues) > _MOST_NAMED)
    reason = f"these clues conflict: {names}" if len(clues) > 1 else f"this clue cannot be met: {names}"
    reason = (
        f"under {under}, {reason}" if clues and under else reason if clues else f"these rules cannot be met: {under}"
    )
    return reason + " (time ran out, so some of these may be spare)" * (bool(undecided) or not is_least)
