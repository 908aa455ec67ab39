"""The depth-first search itself. A guide orders the steps and cuts off what cannot matter."""

from collections.abc import Iterable, Iterator

from gridwalk.models.board import Neighbours, Path
from gridwalk.models.task import Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.search.lookahead import Lookahead, Prefix


class Guide:
    """The guide that wants every legal path."""

    def __init__(self, lookahead: Lookahead) -> None:
        self.lookahead = lookahead
        self.starts = sorted(lookahead.board.starts)
        self.steps: Neighbours = lookahead.board.steps

    def onward(self, prefix: Prefix) -> list[int]:
        """The next cells to try, in order."""
        room = prefix.room
        return [step for step in self.steps[prefix.path[-1]] if room >> step & 1]

    def admits(self, prefix: Prefix) -> bool:
        """A quick look at the step just taken."""
        return True

    def wants(self, prefix: Prefix) -> bool:
        """Is this path of interest as it stands?"""
        return True

    def may_improve(self, prefix: Prefix) -> bool:
        """May a longer path be of interest? The prefix's room is known by now."""
        return True

    def endings(self, prefix: Prefix) -> Iterable[tuple[int, ...]] | None:
        """All the ways on that may be legal, if it has them at hand."""
        return None


class CoveringGuide(Guide):
    """For paths that must cover the grid: the cell with the fewest ways out goes first (Warnsdorff's rule)."""

    def onward(self, prefix: Prefix) -> list[int]:
        def ways_out(cell: int) -> int:
            return sum(prefix.room >> step & 1 for step in self.steps[cell]) + (prefix.ends >> cell & 1)

        return sorted(super().onward(prefix), key=ways_out)


def guide_for(task: Task) -> Guide:
    """The guide that is likeliest to come upon some path quickly."""
    return (CoveringGuide if 2 * task.demands.shortest > len(task.board.cells) else Guide)(Lookahead(task))


def depth_first(guide: Guide, budget: Budget) -> Iterator[Path]:
    """Each legal path that the guide wants. A loop comes from its lowest cell, in each legal direction."""
    lookahead = guide.lookahead
    task, values = lookahead.task, lookahead.board.values
    demands = task.demands
    watched = bool(task.beyond_demands)
    prefix = Prefix()
    path = prefix.path
    stack = [(iter(guide.starts), 0, 0, 0)]
    while stack:
        choices, seen, total, room = stack[-1]
        del path[len(stack) - 1 :]
        cell = next(choices, None)
        if cell is None:
            stack.pop()
            continue
        budget.check()
        if not path:
            lookahead.begin(prefix, cell)
        path.append(cell)
        prefix.seen, prefix.total = seen | 1 << cell, total + values[cell]
        if (watched and task.blocks(path)) or not guide.admits(prefix):
            continue
        may_end = prefix.ends >> cell & 1 and demands.shortest <= len(path) and not lookahead.needed & ~prefix.seen
        if may_end and guide.wants(prefix) and task.fault(path) is None:
            yield tuple(path)
        prefix.room = room & ~prefix.seen
        # With at most one way on there is nothing to choose, so the look ahead waits for the next fork.
        is_forced = seen and (prefix.room & lookahead.exits(cell)).bit_count() <= 1
        if not is_forced and not (lookahead.can_go_on(prefix) and guide.may_improve(prefix)):
            continue
        endings = None if is_forced else guide.endings(prefix)
        if endings is None:
            stack.append((iter(guide.onward(prefix)), prefix.seen, prefix.total, prefix.room))
            continue
        for ending in endings:
            budget.check()
            whole = (*path, *ending)
            if task.fault(whole) is None:
                yield whole
