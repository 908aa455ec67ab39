"""The product graph of cells and states. A walk may cross itself on the cells, but in this graph it is a path.

It is built from the starts, one step at a time, with NumPy on all of the newest states at once.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence

from gridwalk.models.basics.lazy import Array, numpy
from gridwalk.models.basics.limits import MAX_WALK_BYTES, MAX_WALK_DEPTH, MAX_WALK_STATES
from gridwalk.models.board import Board
from gridwalk.models.formulas.arrays import CHUNK, Evaluation, Places, evaluate, is_wide, joined, on_arcs
from gridwalk.models.formulas.memory import Along, Memory, is_fixed, spread
from gridwalk.models.formulas.numbering import Numbering
from gridwalk.models.formulas.plain import grown
from gridwalk.models.formulas.spans import Span, better_way
from gridwalk.models.formulas.tree import HEADING, ONE, Node, State, all_of, states_in

_BYTES_A_STATE, _BYTES_AN_ARC = 40, 48
"""With what a search of them will need."""


class ProductGraph:
    """Its nodes are numbered in the order in which they are found, so by the fewest steps that reach them."""

    def __init__(
        self,
        board: Board,
        memories: Sequence[Memory],
        also: Sequence[Node] = (),
        most_states: int = MAX_WALK_STATES,
        check_clock: Callable[[int], None] | None = None,
    ) -> None:
        """`also` are other formulas whose states it must tell apart."""
        self.board = board
        self.most_states = most_states
        self.check_clock = check_clock or board.check_clock
        tests = [spread(memory.always, ONE) for memory in memories]
        self.first = all_of([*(memory.at_the_start for memory in memories), *(test.first for test in tests)])
        self.step = all_of(test.step for test in tests)
        self.last = all_of([*(test.last for test in tests), *(memory.at_the_end for memory in memories)])
        self.formulas = [self.first, self.step, self.last, *also]
        self.states = states_in(*self.formulas)
        self.sees_turns = any("turn" in node.ops for node in (*self.formulas, *(state.next for state in self.states)))
        if self.sees_turns and HEADING not in self.states:
            self.states += (HEADING,)
        self.formulas += [state.next for state in self.states]
        self.numbering = Numbering(len(board.values), self.states)
        self.wide = False
        self.is_end = board.flagged(board.ends)
        self.degrees = numpy.diff(board.first_arcs)
        self.nodes: list[Places] = []
        self.arcs: list[Array] = []
        """Three rows: each arc's tail and head, and the board's arc that it runs along."""
        self.ends: list[Array] = []
        self.arc_count = 0
        self.newest: list[Places] = []
        self.is_the_board = not self.states and self.step == ONE
        """With nothing to remember, the nodes are simply the cells."""
        self._better_way: int | None = None
        self.starts = self._begin()
        self.layers = [0, self.size]
        """Where the nodes of each depth begin. Those of the last have not been stepped from yet."""

    @property
    def size(self) -> int:
        return self.numbering.size

    @property
    def is_whole(self) -> bool:
        """No path needs more steps than there are cells."""
        is_deep_enough = not self.board.revisits and len(self.layers) > len(self.board.cells)
        return self.is_the_board or self.layers[-2] == self.size or is_deep_enough

    def _begin(self) -> Array:
        cells = Places(numpy.array(sorted(self.board.starts), int))
        cells = cells._replace(states={state: evaluate(state.first, self.board, cells) for state in self.states})
        self.numbering.make_room(cells, lambda: cells.keeping(slice(0)))
        self.wide = is_wide(self.board, self.numbering.spans, *self.formulas)
        starts = cells.keeping(self.values(self.first, cells) != 0)
        if not self.is_the_board:
            return self._add(starts)
        self._add(Places(numpy.arange(len(self.board.values))))
        self.arcs = [numpy.array([*self.board.arcs[:2], numpy.arange(len(self.board.arcs.tails))], numpy.int32)]
        return starts.here

    def drop_dominated(self) -> None:
        """From now on, a step is not taken if its cell was reached in fewer steps, with a state that is no worse.

        No walk of the fewest steps is lost by that.
        """
        if len(self.states) == 1 and not self.wide:
            self._better_way = better_way(self.states[0], [self.step, self.last])
            self._best_state = numpy.full(len(self.board.values), numpy.iinfo(numpy.int64).min)

    def grow(self) -> None:
        """One more step, from every node of the last layer."""
        frontier = joined(self.newest)
        first = self.layers[-2]
        if self._better_way:
            numpy.maximum.at(self._best_state, frontier.here, self._merit(frontier.states))
        self.newest = []
        batch = CHUNK // max(4, len(self.states))  # each state needs arrays of its own meanwhile
        for start in range(0, len(frontier.here), batch):
            self._step_from(frontier.keeping(slice(start, start + batch)), first + start)
        self.layers.append(self.size)

    def _step_from(self, nodes: Places, first: int) -> None:
        degrees = self.degrees[nodes.here]
        tails = numpy.repeat(numpy.arange(len(degrees)), degrees)
        arcs = numpy.arange(len(tails)) + (self.board.first_arcs[nodes.here] - degrees.cumsum() + degrees)[tails]
        steps = self._steps(nodes.keeping(tails), arcs)
        evaluation = Evaluation(self.board, steps, self.wide)
        allowed = evaluation.of(self.step) != 0
        kept = allowed.nonzero()[0]
        after = {state: evaluation.of(state.next, allowed)[kept] for state in self.states}
        if self._better_way:
            is_of_use = self._merit(after) > self._best_state[steps.next[kept]]
            kept = kept[is_of_use]
            after = {state: values[is_of_use] for state, values in after.items()}
        heads = self._add(Places(steps.next[kept], states=after))
        self.arcs.append(numpy.array([tails[kept] + first, heads, arcs[kept]], numpy.int32))
        self.arc_count += len(kept)
        self._keep_within_limits()
        self.check_clock(60 + len(tails) // 10)

    def _merit(self, states: Mapping[State, Array]) -> Array:
        """The one state's values, turned so that higher is better."""
        return (self._better_way or 0) * states[self.states[0]].astype(numpy.int64)

    def _steps(self, tails: Places, arcs: Array) -> Places:
        way = self.board.arcs.ways[arcs]
        turn = (tails.states[HEADING] != way) & (tails.states[HEADING] >= 0) if self.sees_turns else 0
        return Places(tails.here, self.board.arcs.heads[arcs], way, turn, tails.states)

    def _add(self, reached: Places) -> Array:
        """Numbers these nodes, and keeps those that are new."""
        if self.numbering.make_room(reached, self.all_nodes):
            self.wide = is_wide(self.board, self.numbering.spans, *self.formulas)
            if self.wide:  # the next values may not fit 64 bits
                self._better_way = None
        first = self.size
        numbers, new = self.numbering.numbered(reached)
        self.nodes.append(new)
        self.newest.append(new)
        ends = self.is_end[new.here].nonzero()[0]
        if len(ends):
            ends = ends[self.values(self.last, new.keeping(ends)) != 0]
        if len(ends):
            self.ends.append(first + ends)
        return numbers

    def _keep_within_limits(self) -> None:
        values = 16 * len(self.states)  # 8 bytes each, and as many again while the layers are joined
        size = self.size * (_BYTES_A_STATE + values + self.numbering.bytes_a_state)
        if self.size > self.most_states:
            limit = f"{self.most_states:,} states"
        elif size + _BYTES_AN_ARC * self.arc_count > MAX_WALK_BYTES:
            limit = f"{MAX_WALK_BYTES >> 20} MB"
        elif len(self.layers) > max(MAX_WALK_DEPTH, 4 * len(self.board.cells)):
            limit = f"{len(self.layers) - 1:,} steps"
        else:
            return
        sizes = {state: len(numpy.unique(values[-(10**6) :])) for state, values in self.all_nodes().states.items()}
        raise grown(
            max(sizes, key=sizes.__getitem__, default=HEADING), f"until the walks were past the limit of {limit}"
        )

    def all_nodes(self) -> Places:
        self.nodes = [joined(self.nodes)]
        return self.nodes[0]

    def all_arcs(self) -> Array:
        if len(self.arcs) != 1:
            self.arcs = [numpy.concatenate([numpy.empty((3, 0), numpy.int32), *self.arcs], axis=1)]
        return self.arcs[0]

    def all_ends(self) -> Array:
        return numpy.concatenate([numpy.empty(0, int), *self.ends])

    def values(self, node: Node, places: Places) -> Array:
        return evaluate(node, self.board, places, self.wide)

    def weights(self, summands: Along) -> list[Array]:
        """What a walk adds on each start, each arc and each end."""
        nodes = self.all_nodes()
        tails, _, arcs = self.all_arcs()

        def by_arc() -> Iterator[Array]:
            for first in range(0, len(arcs) + 1, CHUNK):
                some = slice(first, first + CHUNK)
                yield self.values(summands.step, self._steps(nodes.keeping(tails[some]), arcs[some]))

        is_on_board = is_fixed(summands.step) and not summands.step.may_fail
        if is_on_board:
            steps = evaluate(summands.step, self.board, on_arcs(self.board))[arcs]
        else:
            steps = numpy.concatenate(list(by_arc()))
        return [
            self.values(summands.first, nodes.keeping(self.starts)),
            steps,
            self.values(summands.last, nodes.keeping(self.all_ends())),
        ]


def reached_spans(states: Sequence[State], board: Board) -> dict[State, Span]:
    """Bounds on the states along any path, from the values that walks really reach."""
    product = ProductGraph(board, [], [state.now for state in states])
    while not product.is_whole:
        product.grow()
    reached = product.all_nodes().states
    return {state: (int(reached[state].min(initial=0)), int(reached[state].max(initial=0))) for state in states}
