"""Which pairs cannot all be joined."""

from contextlib import suppress

from gridwalk.models.basics.errors import LimitReached
from gridwalk.models.board import Board
from gridwalk.models.board.chain import chained
from gridwalk.models.rules.joins import Joins
from gridwalk.models.task import Task
from gridwalk.questions.solving import best_path
from gridwalk.questions.thinning import Thinning
from gridwalk.solver.common.budget import Budget
from gridwalk.solver.engines import Engine


def conflicting_pairs(board: Board, engine: Engine, budget: Budget) -> str | None:
    """None unless they conflict by themselves, under no other rule. A pair that is left out frees its cells."""

    def conflict(names: list[str]) -> bool:
        pairs = {name: board.pairs[name] for name in names}
        return bool(pairs) and best_path(Task(chained(board.unchained, pairs), (Joins(),)), budget, engine) is None

    thinning, do_conflict = Thinning(list(board.pairs), conflict), False
    with suppress(LimitReached):
        if do_conflict := conflict(list(board.pairs)):
            thinning.run()
    if not do_conflict:
        return None
    names = ", ".join(thinning.kept)
    reason = f"these pairs conflict: {names}" if len(thinning.kept) > 1 else f"this pair cannot be joined: {names}"
    return reason + " (time ran out, so some of these may be spare)" * bool(thinning.untried)
