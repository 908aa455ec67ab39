"""A plain Python search for each problem of `walks.py`, as a contestant would write it."""

import heapq
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from typing import Any

Grid = Sequence[Sequence[Any]]
State = tuple[int, ...]
"""A row and a column, from 0, and then whatever the walk remembers."""
MOVES = ((-1, 0), (1, 0), (0, -1), (0, 1))


def neighbours(grid: Grid) -> Callable[[int, int], list[tuple[int, int]]]:
    @cache
    def of(row: int, column: int) -> list[tuple[int, int]]:
        near = ((row + down, column + right) for down, right in MOVES)
        return [(r, c) for r, c in near if 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] != "#"]

    return of


def breadth_first(start: State, onward: Callable[..., Iterable[State]], is_goal: Callable[[State], bool]) -> int | None:
    seen, queue = {start}, deque([(start, 0)])
    while queue:
        state, steps = queue.popleft()
        if is_goal(state):
            return steps
        for after in onward(*state):
            if after not in seen:
                seen.add(after)
                queue.append((after, steps + 1))
    return None


def cheapest(
    start: State, onward: Callable[..., Iterable[tuple[int, State]]], is_goal: Callable[[State], bool]
) -> int | None:
    least, heap = {start: 0}, [(0, start)]
    while heap:
        spent, state = heapq.heappop(heap)
        if is_goal(state):
            return spent
        for cost, after in onward(*state) if spent == least[state] else ():
            if spent + cost < least.get(after, 10**18):
                least[after] = spent + cost
                heapq.heappush(heap, (spent + cost, after))
    return None


def in_the_far_corner(grid: Grid) -> Callable[[State], bool]:
    corner = len(grid) - 1, len(grid[0]) - 1
    return lambda state: state[:2] == corner


def breaking_walls(grid: Grid, most: int) -> int | None:
    near = neighbours(grid)

    def onward(row: int, column: int, broken: int) -> list[State]:
        return [(r, c, now) for r, c in near(row, column) if (now := broken + (grid[r][c] == "W")) <= most]

    return breadth_first((0, 0, 0), onward, in_the_far_corner(grid))


def every_key(grid: Grid, keys: int) -> int | None:
    near = neighbours(grid)

    def onward(row: int, column: int, held: int) -> Iterator[State]:
        for r, c in near(row, column):
            if "a" <= (mark := grid[r][c]) <= "z":
                yield r, c, held | 1 << ord(mark) - ord("a")
            elif not "A" <= mark <= "Z" or held >> ord(mark) - ord("A") & 1:
                yield r, c, held

    return breadth_first((0, 0, 0), onward, lambda state: state[2] == 2**keys - 1)


def refuelling(grid: Grid, tank: int) -> int | None:
    near = neighbours(grid)

    def onward(row: int, column: int, fuel: int) -> list[State]:
        return [(r, c, tank if grid[r][c] == "F" else fuel - 1) for r, c in near(row, column) if fuel]

    return breadth_first((0, 0, tank), onward, in_the_far_corner(grid))


def storms(grid: Grid) -> int | None:
    near, side = neighbours(grid), len(grid)

    def onward(row: int, column: int, clock: int) -> Iterator[State]:
        clock = (clock + 1) % side
        for r, c in (*near(row, column), (row, column)):
            if grid[r][c - clock] != "e" and grid[r - clock][c] != "s":
                yield r, c, clock

    return breadth_first((0, 0, 0), onward, in_the_far_corner(grid))


def rolling_die(grid: Grid) -> int | None:
    near, is_there = neighbours(grid), in_the_far_corner(grid)

    def onward(row: int, column: int, top: int, south: int, east: int) -> Iterator[tuple[int, State]]:
        for r, c in near(row, column):
            if r != row:
                faces = (south, 7 - top, east) if r < row else (7 - south, top, east)
            else:
                faces = (east, south, 7 - top) if c < column else (7 - east, south, top)
            yield faces[0], (r, c, *faces)

    return cheapest((0, 0, 1, 2, 3), onward, lambda state: is_there(state) and state[2] == 1)


def late_cells(grid: Grid) -> int | None:
    near = neighbours(grid)

    def onward(row: int, column: int, step: int) -> list[State]:
        return [(r, c, step + 1) for r, c in near(row, column) if grid[r][c] <= step + 1]

    return breadth_first((0, 0, 0), onward, in_the_far_corner(grid))


def short_stretches(grid: Grid) -> int | None:
    near = neighbours(grid)

    def onward(row: int, column: int, down: int, right: int, run: int) -> Iterator[tuple[int, State]]:
        for r, c in near(row, column):
            is_straight = r - row == down and c - column == right
            if (r, c) != (row - down, column - right) and (run < 3 or not is_straight):
                yield grid[r][c], (r, c, r - row, c - column, run + 1 if is_straight else 1)

    return cheapest((0, 0, 0, 0, 0), onward, in_the_far_corner(grid))


def sums_modulo(grid: Grid, modulus: int, prime: int) -> int:
    above = [Counter({0: 1}), *(Counter[int]() for _ in grid[0][1:])]
    for row in grid:
        left = Counter[int]()
        for column, value in enumerate(row):
            sums = (left + above[column]).items()
            above[column] = left = Counter({(total + value) % modulus: ways % prime for total, ways in sums})
    return above[-1][0]
