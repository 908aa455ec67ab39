"""The depth-first search itself. A guide orders the steps and cuts off what cannot matter."""

from collections.abc import Iterator

from gridwalk.models.board import Neighbours, Path
from gridwalk.models.task import Task
from gridwalk.solver.budget import Budget
from gridwalk.solver.search.lookahead import Lookahead, Walk


class Guide:
    """The guide that wants every legal path."""

    def __init__(self, lookahead: Lookahead) -> None:
        self.lookahead = lookahead
        self.starts = sorted(lookahead.board.starts)
        self.steps: Neighbours = lookahead.board.steps

    def onward(self, walk: Walk) -> list[int]:
        """The next cells to try, in order."""
        room = walk.room
        return [step for step in self.steps[walk.path[-1]] if room >> step & 1]

    def admits(self, walk: Walk) -> bool:
        """A quick look at the step just taken."""
        return True

    def wants(self, walk: Walk) -> bool:
        """Is this path of interest as it stands?"""
        return True

    def may_improve(self, walk: Walk) -> bool:
        """May a longer path be of interest? The walk's room is known by now."""
        return True


class CoveringGuide(Guide):
    """For paths that must cover the grid: the cell with the fewest ways out goes first (Warnsdorff's rule)."""

    def onward(self, walk: Walk) -> list[int]:
        def ways_out(cell: int) -> int:
            return sum(walk.room >> step & 1 for step in self.steps[cell]) + (walk.ends >> cell & 1)

        return sorted(super().onward(walk), key=ways_out)


def guide_for(task: Task) -> Guide:
    """The guide that is likeliest to come upon some path quickly."""
    return (CoveringGuide if 2 * task.demands.shortest > len(task.board.cells) else Guide)(Lookahead(task))


def walks(guide: Guide, budget: Budget) -> Iterator[Path]:
    """Each legal path that the guide wants. A loop comes from its lowest cell, in each legal direction."""
    lookahead = guide.lookahead
    task, values, demands = lookahead.task, lookahead.board.values, lookahead.demands
    watched = bool(task.beyond_demands)
    walk = Walk()
    path = walk.path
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
            lookahead.begin(walk, cell)
        path.append(cell)
        walk.seen, walk.total = seen | 1 << cell, total + values[cell]
        if (watched and task.blocks(path)) or not guide.admits(walk):
            continue
        may_end = walk.ends >> cell & 1 and demands.shortest <= len(path) and not lookahead.needed & ~walk.seen
        if may_end and guide.wants(walk) and task.fault(path) is None:
            yield tuple(path)
        walk.room = room & ~walk.seen
        # With at most one way on there is nothing to choose, so the look ahead waits for the next fork.
        is_forced = seen and not lookahead.board.revisits and (walk.room & lookahead.exits[cell]).bit_count() <= 1
        if is_forced or (lookahead.can_go_on(walk) and guide.may_improve(walk)):
            stack.append((iter(guide.onward(walk)), walk.seen, walk.total, walk.room))
