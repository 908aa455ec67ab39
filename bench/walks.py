"""Walks that remember, each beside a plain Python search that was written for it. Start-up is left out."""

import json
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple

import gridwalk
from gridwalk.bench import by_hand
from gridwalk.bench.measure import GRIDWALK, measure
from gridwalk.bench.tables import target

PRIME = 1_000_000_007
_ACROSS = {"start": "top-left", "end": "bottom-right"}
_SHORTEST = {**_ACROSS, "revisits": True, "objective": "min steps"}


class Problem(NamedTuple):
    name: str
    keys: dict[str, Any]
    by_hand: Callable[[by_hand.Grid], int | None]


def scattered(side: int, marks: list[Any], corner: Any = ".") -> list[list[Any]]:
    rng = random.Random(side)
    grid = [rng.choices(marks, k=side) for _ in range(side)]
    grid[0][:2] = grid[1][:2] = grid[-1][-2:] = grid[-2][-2:] = [corner] * 2
    return grid


def maze(side: int, letters: str = "") -> list[list[str]]:
    """Winding corridors, with one wall in twenty taken out."""
    rng, trail = random.Random(side), [(0, 0)]
    grid = [["." if r % 2 != c % 2 and rng.random() < 0.05 else "#" for c in range(side)] for r in range(side)]
    while trail:
        row, column = trail[-1]
        grid[row][column] = "."
        ahead = [(row + 2 * down, column + 2 * right) for down, right in by_hand.MOVES]
        if fresh := [(r, c) for r, c in ahead if 0 <= r < side and 0 <= c < side and grid[r][c] == "#"]:
            trail.append(rng.choice(fresh))
            grid[(row + trail[-1][0]) // 2][(column + trail[-1][1]) // 2] = "."
        else:
            trail.pop()
    rooms = [(r, c) for r in range(2, side, 2) for c in range(0, side, 2)]
    for letter, (r, c) in zip(letters, rng.sample(rooms, len(letters)), strict=True):
        grid[r][c] = letter
    return grid


def problems() -> Iterator[Problem]:
    walled = {"grid": scattered(100, list("WWW..")), "symbols": {"W": "open"}, "require": "count(symbol == 'W') <= 40"}
    yield Problem("breaking 40 walls", walled | _SHORTEST, partial(by_hand.breaking_walls, most=40))
    yield Problem(
        "the same, as a path", walled | _SHORTEST | {"revisits": False}, partial(by_hand.breaking_walls, most=40)
    )

    keys: dict[str, Any] = {"grid": maze(81, "abcdefghijABCDEFGHIJ"), "symbols": {"a..j": "0..9", "A..J": "0..9"}}
    keys["state"] = {"keys": "keys | 1 << next.value if next.symbol in 'abcdefghij' else keys"}
    keys["require"] = ["all(next.symbol not in 'ABCDEFGHIJ' or keys >> next.value & 1)", "last.keys == 1023"]
    yield Problem("10 keys and doors", keys | _SHORTEST | {"end": "any"}, partial(by_hand.every_key, keys=10))

    keys = {"grid": maze(81, "abcdefgh"), "visit": "a..h"}
    yield Problem("8 errands", keys | _SHORTEST | {"end": "any"}, partial(by_hand.every_key, keys=8))

    keys = {
        "grid": scattered(150, list("F####" + "." * 25)),
        "symbols": {"F": "open"},
        "require": "all(fuel or not next.row)",
    }
    keys["state"] = {"fuel": {"first": 25, "next": "25 if next.symbol == 'F' else fuel - 1"}}
    yield Problem("a tank", keys | _SHORTEST, partial(by_hand.refuelling, tank=25))

    keys = {
        "grid": scattered(120, list("es...")),
        "symbols": {"e": "open", "s": "open"},
        "state": {"t": "(t + 1) % 120"},
    }
    keys["moves"] = ["up", "down", "left", "right", "wait"]
    keys["require"] = [
        "all(cell(row, (column - 1 - t) % columns + 1).symbol != 'e')",
        "all(cell((row - 1 - t) % rows + 1, column).symbol != 's')",
    ]
    yield Problem("moving storms", keys | _SHORTEST, by_hand.storms)

    keys = {"grid": scattered(100, list("#.......")), "require": "last.top == 1", "objective": "min sum(next.top)"}
    keys["state"] = {
        "top": {
            "first": 1,
            "next": "south if move == 'U' else 7-south if move == 'D' else east if move == 'L' else 7-east",
        },
        "south": {"first": 2, "next": "7 - top if move == 'U' else top if move == 'D' else south"},
        "east": {"first": 3, "next": "7 - top if move == 'L' else top if move == 'R' else east"},
    }
    yield Problem("a rolling die", _SHORTEST | keys, by_hand.rolling_die)

    keys = {"grid": scattered(60, list(range(240)), 0), "require": "all(step >= value)"}
    yield Problem("cells that open late", keys | _SHORTEST, by_hand.late_cells)

    keys = {"grid": scattered(141, list(range(1, 10)), 1), "u_turns": False, "straight": {"max": 3}}
    yield Problem("short stretches", _SHORTEST | keys | {"objective": "min sum - first"}, by_hand.short_stretches)

    keys = {"grid": scattered(200, list(range(100)), 0), "moves": ["right", "down"], "sum_mod": {"modulus": 50}}
    yield Problem("counting by remainder", keys | _ACROSS, partial(by_hand.sums_modulo, modulus=50, prime=PRIME))


def answer(keys: dict[str, Any]) -> object:
    puzzle = gridwalk.Puzzle(**keys)
    return gridwalk.solve(puzzle).value if puzzle.objective else gridwalk.count(puzzle, mod=PRIME)


def timed(work: Callable[[], object]) -> tuple[float, object]:
    began, found = time.monotonic(), work()
    return time.monotonic() - began, found


def walks() -> None:
    """Each keeps the better of two runs, so no import is counted."""
    for name, keys, search in problems():
        runs = [timed(work) for _ in range(2) for work in (partial(answer, keys), partial(search, keys["grid"]))]
        if len(answers := {found for _, found in runs}) > 1 or None in answers:
            raise SystemExit(f"{name}: the answers are {answers}")
        ours, theirs = (min(seconds for seconds, _ in runs[turn::2]) for turn in (0, 1))
        memory = measure([*GRIDWALK, "solve" if "objective" in keys else "count", "-"], json.dumps(keys)).megabytes
        times, side = 3 if theirs > 1 else 1, len(keys["grid"])
        result = f"{ours:.2f} s against {theirs:.2f} s: {theirs / ours:.1f} times; {memory:.0f} MB"
        goal = f"{'3 times' if times == 3 else 'as fast as'} plain Python; 1 GB"
        target(f"{name}, {side}×{side}", goal, result, times * ours <= theirs and memory < 1024)
    whole: list[tuple[str, str, dict[str, Any]]] = [
        ("30 stops in a 41×41 maze", "solve -", {"grid": maze(41, "o" * 30), "visit": "o", **_SHORTEST}),
        (
            "the best paths of a 141×141 maze",
            "count - --optimal",
            {"grid": maze(141), "objective": "min steps + 1000*turns"},
        ),
    ]
    for work, command, keys in whole:
        run = measure([*GRIDWALK, *command.split()], json.dumps(_ACROSS | keys))
        target(work, "3 s, start-up included", f"{run.seconds:.1f} s, {run.megabytes:.0f} MB", run.seconds <= 3)
