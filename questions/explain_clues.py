"""Which of a named puzzle's clues conflict."""

from collections.abc import Sequence
from contextlib import suppress

from gridwalk.models.basics.errors import LimitReached
from gridwalk.models.custom import CustomRule, UserRule
from gridwalk.models.rules.cell_count import CellCount
from gridwalk.models.task import Task
from gridwalk.puzzle.boards import board_of
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.puzzle.tasks import rules_by_key
from gridwalk.questions.solving import best_path
from gridwalk.questions.thinning import Thinning
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.engines import Engine

COUNTS = ("row_counts", "column_counts")


def conflicting_clues(
    puzzle: Puzzle, engine: Engine, budget: Budget, hooks: Sequence[CustomRule]
) -> tuple[list[str], bool]:
    """Clues that leave no path, with the puzzle's other rules; and whether there was time to show each one needed."""
    board, genre = board_of(puzzle), puzzle._genre()
    rules = [(key, rule) for key, rule in rules_by_key(puzzle, board) if key != "genre"]
    counts = {f"the count of {rule.clue}": rule for _, rule in rules if isinstance(rule, CellCount)}
    others = [*(rule for key, rule in rules if key not in COUNTS), *map(UserRule, hooks)]
    clues = genre.clues(board) if genre else {}

    def leave_no_path(names: list[str]) -> bool:
        kept = set(names)
        own = genre.rules(board, {clue: name for clue, name in clues.items() if name in kept}) if genre else []
        task = Task(board).with_rules(*others, *own, *(rule for name, rule in counts.items() if name in kept))
        return best_path(task, budget, engine) is None

    thinning = Thinning([*clues.values(), *counts], leave_no_path)
    with suppress(LimitReached):
        thinning.run()
    return thinning.kept, not thinning.untried
