"""`Spots`: the board of (cell, memory), one step at a time and in plain Python."""

from collections.abc import Iterator, Sequence

from gridwalk.models.formulas import plain
from gridwalk.models.formulas.memory import Along, spread
from gridwalk.models.formulas.tree import HEADING, ONE, all_of, states_in
from gridwalk.models.objectives import Objective
from gridwalk.models.task import Task
from gridwalk.solver.unfolding.goals import goals_of

Spot = tuple[int, ...]
"""A cell, and then the value of each state."""
Costs = tuple[float, ...]
START, END = (-1,), (-2,)


class Spots:
    def __init__(self, task: Task, objectives: Sequence[Objective]) -> None:
        task.require_memories()
        self.board = task.board
        self.goals = goals_of(objectives, task.board, with_peaks=False) or []
        parts = [(it.at_the_start, ONE, it.at_the_end) for it in task.memories]
        self.tests = Along(
            *map(all_of, zip(*parts, *(spread(it.always, ONE) for it in task.memories), [ONE] * 3, strict=True))
        )
        formulas = [*self.tests, *(part for goal in self.goals for part in goal.weights)]
        self.states = states_in(*formulas)
        if any("turn" in node.ops for node in (*formulas, *(state.next for state in self.states))):
            self.states = states_in(*formulas, HEADING.now)

    def onward(self, spot: Spot, may_go_on: bool = True) -> Iterator[tuple[Spot, Costs]]:
        board, a, known = self.board, spot[0], dict(zip(self.states, spot[1:], strict=False))

        def priced(part: int, a: int, b: int, turn: bool, known: plain.Known) -> Costs | None:
            if plain.reader(self.tests[part], board)(a, b, turn, known):
                return tuple(plain.reader(goal.weights[part], board)(a, b, turn, known) for goal in self.goals)
            return None

        for cell in sorted(board.starts) if spot == START else ():
            first = plain.first_states(self.states, board, cell)
            if (costs := priced(0, cell, cell, False, first)) is not None:
                yield (cell, *first.values()), costs
        for b in board.steps[a] if a >= 0 and may_go_on else ():
            turn = known.get(HEADING, -1) not in (-1, board.way(a, b))
            if (costs := priced(1, a, b, turn, known)) is not None:
                yield (b, *plain.next_states(board, a, b, turn, known).values()), costs
        if a in board.ends and (costs := priced(2, a, a, False, known)) is not None:
            yield END, costs
