"""Two plain searches, on any graph."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

T = TypeVar("T")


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


def neighbours_by(steps: Iterable[tuple[int, int]]) -> dict[int, list[int]]:
    """For each cell of these steps, the cells that they join it to."""
    around: dict[int, list[int]] = {}
    for a, b in sorted({(min(step), max(step)) for step in steps}):
        around.setdefault(a, []).append(b)
        around.setdefault(b, []).append(a)
    return around
