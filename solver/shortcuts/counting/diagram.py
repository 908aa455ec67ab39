"""Counting paths with Graphillion's decision diagrams, for the rules that they can express.

Graphillion cannot be interrupted, so it runs in a process of its own, which can be killed.
"""

import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from importlib.util import find_spec
from math import lcm

from gridwalk.models.basics.errors import EngineFault, LimitReached
from gridwalk.models.board import Path
from gridwalk.models.rules.distinct import Distinct, alike
from gridwalk.models.rules.ends_adjacent import EndsAdjacent
from gridwalk.models.task import Task
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.control.memory import physical_limit

_MOST_EDGES_AND_VERTICES = 65_000
_OUT_OF_MEMORY = re.compile("memory|bad_alloc|overflow", re.IGNORECASE)
# Its input ends when we do, however we end. The counting process cannot watch for that, as Graphillion never yields.
_WATCHDOG = "import os, sys; sys.stdin.read(); os.kill(int(sys.argv[1]), 9)"
_LARGEST_COST = 2**30
_MOST_SUMS = 1000


def obstacle(task: Task) -> str | None:
    """Why the paths cannot be counted this way, or None."""
    board, demands = task.board, task.demands
    if any(rule not in (Distinct(), EndsAdjacent()) for rule in task.beyond_demands):
        return "the decision diagram knows only ends, cells to visit, length, sum and distinct, and this asks more"
    if not board.two_way:
        return "some steps go one way only"
    edges = sum(map(len, board.steps)) // 2 + len(board.starts) + len(board.ends)
    if edges + len(board.cells) > _MOST_EDGES_AND_VERTICES:
        return "the grid is too large for Graphillion"
    if demands.limits_sum or demands.congruences:
        heaviest = 2 * (2 + max(map(len, board.steps))) * sum(map(abs, board.values))
        if heaviest > _LARGEST_COST or _sums(task) is None:
            return "the values are too large for Graphillion"
    if find_spec("graphillion") is None:
        return "Graphillion, the extra 'count', is not installed"
    return None


def count(task: Task, budget: Budget) -> int:
    job = _job(task)
    return int(_run(json.dumps(job), budget), 16) if job else 0


def drawn(task: Task, wanted: int, seed: int, budget: Budget) -> list[Path]:
    if not (job := _job(task)):
        return []
    return [tuple(json.loads(line)) for line in _run(json.dumps(job | {"draw": [wanted, seed]}), budget).splitlines()]


def _job(task: Task) -> dict[str, object] | None:
    """None where there is plainly no path."""
    board, demands = task.board, task.demands
    if demands.shortest > demands.longest or not demands.cells.issubset(board.cells):
        return None
    ends: list[tuple[list[int], list[int]]] = [(sorted(board.starts), sorted(board.ends))]
    if EndsAdjacent() in task.rules:
        ends = [
            ([start], sorted(board.ends.intersection(board.whole.steps_into[start]))) for start in sorted(board.starts)
        ]

    return {
        "order": board.along_the_longer_side(),
        "steps": board.steps,
        "values": board.values,
        "closed": board.closed,
        "ends": ends,
        "needed": sorted(demands.cells),
        "lengths": [demands.shortest, demands.longest],
        "sums": _sums(task) if demands.limits_sum or demands.congruences else None,
        "at_most_one": [cells for cells in alike(board) if len(cells) > 1 and Distinct() in task.rules],
    }


def _sums(task: Task) -> list[tuple[int, int]] | None:
    """The legal sums as ranges, or None if there are too many."""
    values, demands = task.board.values, task.demands
    low = max(demands.least_sum, sum(min(0, value) for value in values))
    high = min(demands.most_sum, sum(max(0, value) for value in values))
    if lcm(*(congruence.modulus for congruence in demands.congruences)) == 1:
        return [(low, high)] if low <= high else []
    widest = max(demands.congruences, key=lambda congruence: congruence.modulus)
    totals = range(low + (widest.remainder - low) % widest.modulus, high + 1, widest.modulus)
    if len(totals) > _MOST_SUMS:
        return None
    return [(total, total) for total in totals if all(total % c.modulus == c.remainder for c in demands.congruences)]


def _run(job: str, budget: Budget) -> str:
    import psutil  # only now, as most commands start no process

    command = [sys.executable, "-P", os.path.join(os.path.dirname(__file__), "diagram_process.py")]
    environment = {**os.environ, "OMP_NUM_THREADS": "1"}  # more threads gain little, and crawl on a busy machine
    most_memory = min(psutil.virtual_memory().available, physical_limit()) * 3 // 4
    pipe = subprocess.PIPE
    spent = 0.0
    with psutil.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, env=environment, text=True) as process:
        watchdog = subprocess.Popen(
            [sys.executable, "-IS", "-c", _WATCHDOG, str(process.pid)],
            stdin=pipe,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        try:
            with suppress(BrokenPipeError):
                process.stdin.write(job + "\n")
            while True:
                with suppress(subprocess.TimeoutExpired):
                    output, errors = process.communicate(timeout=0.05)
                    break
                budget.check(0)
                with suppress(psutil.Error):
                    seconds = sum(process.cpu_times()[:2])
                    budget.spend(1e6 * (seconds - spent))  # its work is its CPU time
                    spent = seconds
                    if process.memory_info().rss > most_memory:
                        raise LimitReached("the decision diagram outgrew this machine's memory")
        finally:
            with suppress(psutil.Error):
                process.kill()
            with watchdog:
                watchdog.kill()
    if process.returncode == -9 or (process.returncode and _OUT_OF_MEMORY.search(errors)):  # the kernel kills with 9
        raise LimitReached("the decision diagram outgrew this machine's memory")
    if process.returncode:
        last_words = "".join(errors.splitlines()[-1:])
        raise EngineFault(f"the counting process died with status {process.returncode} {last_words}".strip())
    return str(output)
