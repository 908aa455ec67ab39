"""`Network`: routes from a source to a sink. The best of them are again a network, so stage follows stage."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from gridwalk.models.basics.errors import InputError
from gridwalk.models.basics.lazy import Array, numpy
from gridwalk.models.task import ENDLESS
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.shortest_paths.dijkstra import by_tail, exact, least_costs


@dataclass(frozen=True, eq=False)
class Network:
    """The last two nodes are the source and the sink. Weights are always given for the arcs that it began with."""

    nodes: int
    tails: Array
    heads: Array
    budget: Budget
    kept: Array | None = None
    """Which of the arcs that it began with these are."""
    ranks: Array | None = None
    """A guess at an order of the nodes in which every arc leads forward. At first, the fewest steps to each."""

    @property
    def source(self) -> int:
        return self.nodes - 2

    @property
    def sink(self) -> int:
        return self.nodes - 1

    def keeping(self, flags: Array) -> "Network":
        arcs = flags.nonzero()[0]
        kept = arcs if self.kept is None else self.kept[arcs]
        return replace(self, tails=self.tails[arcs], heads=self.heads[arcs], kept=kept)

    def own(self, weights: Array) -> Array:
        return weights if self.kept is None else weights[self.kept]

    @cached_property
    def trimmed(self) -> "Network":
        """Only the arcs that lie on some route."""
        ahead = self.keeping(self._reached(self.heads, self.tails, self.sink)[self.heads])
        return ahead.keeping(self._reached(ahead.tails, ahead.heads, self.source)[ahead.tails])

    def _reached(self, tails: Array, heads: Array, root: int) -> Array:
        return least_costs(self.nodes, tails, heads, numpy.zeros(len(tails)), root, self.budget) == 0  # type: ignore[no-any-return]

    def cheapest(self, weights: Array) -> "Network":
        """The routes of the least total weight. Raises `InputError` if going round and round gains for ever."""
        own = self.own(weights)
        is_step = (self.tails != self.source) & (self.heads != self.sink)
        steps = own[is_step]
        if steps.min(initial=0) < 0 and not self.is_ranked and len(self.trimmed.tails) < len(own):
            return self.trimmed.cheapest(weights)  # a cycle that is on no route does no harm
        own = exact(own, self.nodes)
        for ends in (self.tails == self.source, self.heads == self.sink):  # each route has one, so they can be shifted
            own[ends] -= own[ends].min(initial=0)
        least = self._least_with_gains(own) if steps.min(initial=0) < 0 else self._least(own, steps)
        reach = least[self.heads]
        tight = self.keeping((least[self.tails] + own == reach) & (reach < math.inf))
        least[self.source], least[self.sink] = -math.inf, math.inf
        return tight if self.is_ranked else replace(tight, ranks=least)

    def _least(self, own: Array, steps: Array) -> Array:
        openings = own[self.tails == self.source]
        closings = self.heads == self.sink
        is_even = all(len(each) and each.min() == each.max() for each in (openings, steps))
        if self.kept is not None or self.ranks is None or not is_even or own.dtype == object:
            return least_costs(self.nodes, self.tails, self.heads, own, self.source, self.budget)
        least: Array = openings[0] + float(steps[0]) * self.ranks  # every step costs the same, so the fewest are best
        at_the_sink = (least[self.tails[closings]] + own[closings]).min(initial=math.inf)
        least[self.source] = 0
        least[self.sink] = at_the_sink
        return least

    def _least_with_gains(self, own: Array) -> Array:
        """The dynamic program where there is no cycle, and otherwise Bellman-Ford."""
        least = numpy.full(self.nodes, math.inf, own.dtype)
        before = numpy.full(self.nodes, self.source)
        least[self.source] = 0
        for arcs in self.layers or ():
            self.budget.check(20)
            numpy.minimum.at(least, self.heads[arcs], least[self.tails[arcs]] + own[arcs])
        changed = numpy.array([self.source] if self.layers is None else [], int)
        while len(changed):
            for _ in range(32):
                arcs = self.arcs_from(changed)
                arcs = arcs[least[self.tails[arcs]] + own[arcs] < least[self.heads[arcs]]]
                totals = least[self.tails[arcs]] + own[arcs]
                changed = numpy.unique(self.heads[arcs])
                numpy.minimum.at(least, self.heads[arcs], totals)
                won = arcs[totals == least[self.heads[arcs]]]
                before[self.heads[won]] = self.tails[won]
            far_back = before
            for _ in range(self.nodes.bit_length()):
                far_back = far_back[far_back]
            if (far_back != self.source).any():  # the best way to some node leads round a cycle
                raise InputError(ENDLESS)
        return least

    def lowest(self, weights: Array) -> "Network":
        """The routes whose largest weight is least: the lowest level at which one gets through, by bisection."""
        own = self.own(weights)
        levels = numpy.unique(own).tolist()

        def gets_through(level: int) -> bool:
            return bool(self._reached(self.tails[own <= level], self.heads[own <= level], self.source)[self.sink])

        place = bisect_left(levels, True, key=gets_through)
        below = self.keeping(own <= levels[place] if place < len(levels) else numpy.zeros(len(own), bool))
        return below.keeping(self._reached(below.tails, below.heads, self.source)[below.tails])

    @cached_property
    def is_ranked(self) -> bool:
        return self.ranks is not None and bool((self.ranks[self.tails] < self.ranks[self.heads]).all())

    @cached_property
    def layers(self) -> list[Array] | None:
        """The arcs in groups, each node's after all those into it. None if there is a cycle or an unreached node."""
        if self.is_ranked and self.ranks is not None:
            ranks = self.ranks[self.tails]
            order = numpy.argsort(ranks, kind="stable")
            return numpy.split(order, (ranks[order][1:] != ranks[order][:-1]).nonzero()[0] + 1)
        layers = []
        waiting = numpy.bincount(self.heads, minlength=self.nodes)
        ready = numpy.array([self.source])
        while len(ready):
            layers.append(self.arcs_from(ready))
            heads = self.heads[layers[-1]]
            numpy.subtract.at(waiting, heads, 1)
            ready = numpy.unique(heads[waiting[heads] == 0])
        return None if waiting.any() else layers

    @cached_property
    def _by_tail(self) -> tuple[Array, Array]:
        return by_tail(self.nodes, self.tails)

    def arcs_from(self, nodes: Array) -> Array:
        order, first = self._by_tail
        degrees = first[nodes + 1] - first[nodes]
        self.budget.check(30 + len(nodes) // 10)
        return order[numpy.arange(degrees.sum()) + numpy.repeat(first[nodes] - degrees.cumsum() + degrees, degrees)]  # type: ignore[no-any-return]

    @property
    def has_an_end(self) -> bool:
        """There are only so many routes."""
        return self.is_ranked or self.trimmed.layers is not None

    def one(self) -> list[int] | None:
        """A route without its source and sink, if there is any. Every arc must be reached from the source."""
        if not self.is_ranked:
            return replace(self, kept=None, ranks=None).cheapest(numpy.ones(len(self.tails), int)).one()
        before = numpy.full(self.nodes, -1)
        before[self.heads[::-1]] = self.tails[::-1]
        route = [self.sink]
        while route[-1] not in (self.source, -1):
            route.append(before.item(route[-1]))
        return route[-2:0:-1] if route[-1] == self.source else None

    def count(self, modulus: int | None = None) -> int:
        network = self if self.is_ranked else self.trimmed
        if network.layers is None:
            raise InputError(ENDLESS)
        ways = numpy.zeros(self.nodes, int if modulus and modulus * self.nodes < 2**63 else object)
        ways[self.source] = 1
        for arcs in network.layers:
            self.budget.check(20 + len(arcs) // 10)
            tails = network.tails[arcs]
            numpy.add.at(ways, network.heads[arcs], ways[tails] % modulus if modulus else ways[tails])
            ways[tails] = 0  # counts can be long, and these are done with
        return int(ways[self.sink] % modulus if modulus else ways[self.sink])

    def drawn(self, rng: Random) -> Iterator[list[int]]:
        """Routes without end, if there is any. A step is as likely as the share of the routes that it leads to."""
        network = self.trimmed
        if network.layers is None:
            raise InputError(ENDLESS)
        ways = numpy.zeros(self.nodes, object)
        ways[self.sink] = 1
        for arcs in reversed(network.layers):
            self.budget.check(20 + len(arcs) // 10)
            numpy.add.at(ways, network.tails[arcs], ways[network.heads[arcs]])
        while ways[self.source]:
            route = [self.source]
            place = rng.randrange(ways[self.source])
            while route[-1] != self.sink:
                for head in network.heads[network.arcs_from(numpy.array(route[-1:]))].tolist():
                    if place < ways[head]:
                        break
                    place -= ways[head]
                route.append(head)
            yield route[1:-1]

    def each(self, labels: Array, may_repeat: bool) -> Iterator[tuple[int, ...]]:
        """Every route, as its nodes' labels."""
        if not self.has_an_end:
            raise InputError(ENDLESS)
        order, first = self.trimmed._by_tail
        heads = self.trimmed.heads

        def onward(node: int) -> Iterator[int]:
            return map(int, heads[order[first[node] : first[node + 1]]])

        route: list[int] = []
        passed: set[int] = set()
        stack = [onward(self.source)]
        while stack:
            self.budget.check()
            if (node := next(stack[-1], None)) is None:
                stack.pop()
                passed.discard(route.pop() if route else -1)
            elif node == self.sink:
                yield tuple(route)
            elif may_repeat or labels.item(node) not in passed:
                route.append(labels.item(node))
                passed.add(route[-1])
                stack.append(onward(node))
