"""Searches on any graph. They loop rather than recurse, as paths run to thousands of cells."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

T = TypeVar("T")

Adjacency = Mapping[int, Sequence[int]]


def distances(sources: Iterable[T], neighbours: Any, most: int | None = None) -> dict[T, int]:
    """The fewest steps from the sources to each cell that they reach, in at most `most` steps."""
    found = dict.fromkeys(sources, 0)
    queue = deque(found)
    while queue and found[queue[0]] != most:
        a = queue.popleft()
        for b in neighbours[a]:
            if b not in found:
                found[b] = found[a] + 1
                queue.append(b)
    return found


def sequences(onward: Callable[[list[T]], Iterable[T]], is_whole: Callable[[list[T]], bool]) -> Iterator[tuple[T, ...]]:
    """Depth first, and without recursion. `onward` gives what may follow the items chosen so far, at first none."""
    chosen: list[T] = []
    stack = [iter(onward(chosen))]
    while stack:
        del chosen[len(stack) - 1 :]
        item = next(stack[-1], None)
        if item is None:
            stack.pop()
            continue
        chosen.append(item)
        if is_whole(chosen):
            yield tuple(chosen)
        else:
            stack.append(iter(onward(chosen)))


def as_bits(cells: Iterable[int]) -> int:
    """A set of cells as an integer, with a bit for each."""
    mask = 0
    for cell in cells:
        mask |= 1 << cell
    return mask


def neighbours_by(steps: Iterable[tuple[int, int]]) -> dict[int, list[int]]:
    """For each cell of these steps, the cells that they join it to."""
    around: dict[int, list[int]] = {}
    for a, b in sorted({(min(step), max(step)) for step in steps}):
        around.setdefault(a, []).append(b)
        around.setdefault(b, []).append(a)
    return around


def on_some_path(graph: Adjacency, source: int, target: int) -> set[int]:
    """The vertices that lie on a simple path from source to target, or none if there is no such path.

    With an edge added from target to source, these are that edge's biconnected component (Hopcroft and Tarjan).
    """
    order = {target: 0, source: 1}
    kept = [target, source]
    stack = [(source, iter(graph[source]), 1)]
    lows = [1]
    while stack:
        _, neighbours, mark = stack[-1]
        for other in neighbours:
            if other not in order:
                order[other] = len(order)
                stack.append((other, iter(graph[other]), len(kept)))
                lows.append(order[other])
                kept.append(other)
                break
            if order[other] < lows[-1]:
                lows[-1] = order[other]
        else:
            stack.pop()
            low = lows.pop()
            if not stack:
                return set(kept) if low == 0 else set()
            if low >= order[stack[-1][0]]:
                del kept[mark:]  # this branch hangs from one vertex: a path that entered it could not leave
            elif low < lows[-1]:
                lows[-1] = low
    raise AssertionError("the search ends at its source")


def strong_components(graph: Adjacency) -> dict[int, int]:
    """A label for each vertex, shared by those that can reach each other (Kosaraju)."""
    finished = []
    seen = set()
    backward: dict[int, list[int]] = {vertex: [] for vertex in graph}
    for root in graph:
        if root in seen:
            continue
        seen.add(root)
        stack = [(root, iter(graph[root]))]
        while stack:
            vertex, neighbours = stack[-1]
            for other in neighbours:
                backward[other].append(vertex)
                if other not in seen:
                    seen.add(other)
                    stack.append((other, iter(graph[other])))
                    break
            else:
                finished.append(stack.pop()[0])
    labels: dict[int, int] = {}
    for root in reversed(finished):
        todo = [root]
        while todo:
            if (vertex := todo.pop()) not in labels:
                labels[vertex] = root
                todo += backward[vertex]
    return labels
