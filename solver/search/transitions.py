"""`Transitions`: the product graph, one step at a time and in plain Python."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from gridwalk.models.formulas import plain
from gridwalk.models.formulas.memory import Along, Memory, spread
from gridwalk.models.formulas.tree import HEADING, ONE, State, all_of, states_in
from gridwalk.models.objectives import Objective
from gridwalk.models.task import Task
from gridwalk.solver.shortest_paths.goals import costs_along, or_the_shortest

Vertex = tuple[int, ...]
"""A cell, and then the value of each state."""
Costs = tuple[float, ...]
Transition = tuple[Vertex, Costs]
START, END = (-1,), (-2,)
_FIRST, _STEP, _LAST = range(3)
"""The parts of an `Along`."""


class Transitions:
    def __init__(self, task: Task, objectives: Sequence[Objective]) -> None:
        task.require_memories()
        self.board = task.board
        self.weights = tuple(costs_along(or_the_shortest(objective)) for objective in objectives)
        self.tests, self.states = _tests_and_states(tuple(task.memories), self.weights)

    def onward(self, vertex: Vertex, may_go_on: bool = True) -> Iterator[Transition]:
        if vertex == START:
            return filter(None, map(self.opening, sorted(self.board.starts)))
        steps = self.board.steps[vertex[0]] if may_go_on and vertex != END else []
        return filter(None, [*(self.step(vertex, b) for b in steps), self.closing(vertex)])

    def opening(self, cell: int) -> Transition | None:
        known = plain.first_states(self.states, self.board, cell)
        costs = self._priced(_FIRST, cell, cell, False, known)
        return None if costs is None else ((cell, *known.values()), costs)

    def step(self, vertex: Vertex, b: int) -> Transition | None:
        a = vertex[0]
        known = self._known(vertex)
        turn = HEADING in known and known[HEADING] not in (-1, self.board.way(a, b))
        costs = self._priced(_STEP, a, b, turn, known)
        return None if costs is None else ((b, *plain.next_states(self.board, a, b, turn, known).values()), costs)

    def closing(self, vertex: Vertex) -> Transition | None:
        cell = vertex[0]
        costs = self._priced(_LAST, cell, cell, False, self._known(vertex)) if cell in self.board.ends else None
        return None if costs is None else (END, costs)

    def _known(self, vertex: Vertex) -> plain.Known:
        return dict(zip(self.states, vertex[1:], strict=False))

    def _priced(self, part: int, a: int, b: int, turn: bool, known: plain.Known) -> Costs | None:
        """None if the rules forbid it."""
        if not plain.reader(self.tests[part], self.board)(a, b, turn, known):
            return None
        return tuple(plain.reader(each[part], self.board)(a, b, turn, known) for each in self.weights)


@lru_cache(maxsize=1024)
def _tests_and_states(memories: tuple[Memory, ...], weights: tuple[Along, ...]) -> tuple[Along, tuple[State, ...]]:
    parts = [Along(it.at_the_start, ONE, it.at_the_end) for it in memories]
    parts += [spread(it.always, ONE) for it in memories]
    tests = Along(*(all_of(each[part] for each in parts) for part in (_FIRST, _STEP, _LAST)))
    formulas = [*tests, *(part for each in weights for part in each)]
    states = states_in(*formulas)
    has_turns = any("turn" in node.ops for node in (*formulas, *(state.next for state in states)))
    return tests, states_in(*formulas, HEADING.now) if has_turns else states
