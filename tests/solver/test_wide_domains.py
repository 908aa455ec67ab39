"""Where CP-SAT would stall or overflow, the default engine still answers, and memory runs out as a limit."""

import json
import os
import random
import resource
from fractions import Fraction
from types import SimpleNamespace

import psutil
import pytest
from running import process

import gridwalk
from gridwalk import LimitReached, Puzzle
from gridwalk.solver.control import memory

GROWING = {
    "grid": [[1, 1, 1], [9, 2, 2], [3, 3, 9]],
    "start": "top-left",
    "state": {"s": {"first": "1", "next": "s + (1000000000 if next.value == 9 else next.value)"}},
    "require": "all(s <= 3000000000)",
    "objective": "max last.s",
}
HUGE_RATIO = {
    "grid": [[3000000000, 2999999999], [2999999993, 2999999998]],
    "start": "top-left",
    "end": "bottom-right",
    "objective": "max first / sum",
}
QUESTIONS = {
    "solve": lambda puzzle, **options: gridwalk.solve(puzzle, **options).value,
    "ranked": lambda puzzle, **options: [it.value for it in gridwalk.paths(puzzle, ranked=True, limit=9, **options)],
    "optimal": lambda puzzle, **options: sorted(it.path for it in gridwalk.paths(puzzle, optimal=True, **options)),
    "count": lambda puzzle, **options: gridwalk.count(puzzle, **options),
    "count the best": lambda puzzle, **options: gridwalk.count(puzzle, optimal=True, **options),
    "count the ends": lambda puzzle, **options: gridwalk.count(puzzle, of="ends", **options),
    "unique": lambda puzzle, **options: str(gridwalk.unique(puzzle, **options)),
}


@pytest.mark.parametrize("question", QUESTIONS)
@pytest.mark.parametrize("keys", [GROWING, HUGE_RATIO])
def test_every_question_is_answered(keys, question):
    ask = QUESTIONS[question]
    assert ask(Puzzle(**keys), time_limit=30) == ask(Puzzle(**keys), engine="search")


def test_the_right_values():
    assert gridwalk.solve(Puzzle(**GROWING), time_limit=30).value == 2000000013
    assert gridwalk.solve(Puzzle(**HUGE_RATIO)).value == Fraction(1000000000, 2999999997)


@pytest.mark.parametrize("question", [gridwalk.count, lambda *given, **options: [*gridwalk.paths(*given, **options)]])
@pytest.mark.parametrize("options", [{"shortcuts": False}, {"engine": "search"}])
def test_listing_ends_when_the_memory_is_full(monkeypatch, slow_clock, question, options):
    monkeypatch.setattr(memory, "physical_limit", lambda: 2**20)
    with pytest.raises(LimitReached, match="memory"):
        question(Puzzle(size=[4, 4]), **options)


@pytest.mark.parametrize(("others", "is_stopped"), [(0.1, False), (0.5, True)])
def test_workers_share_the_memory(monkeypatch, others, is_stopped):
    own = psutil.Process().memory_info()
    sibling = SimpleNamespace(memory_info=lambda: SimpleNamespace(rss=2 * own.rss * others))
    monkeypatch.setattr(psutil.Process, "children", lambda _: [psutil.Process(), sibling])
    monkeypatch.setattr(memory, "physical_limit", lambda: 2 * own.rss)
    monkeypatch.setattr(memory, "workers_in_the_pool", 2)
    if is_stopped:
        with pytest.raises(LimitReached, match="memory"):
            memory.require_memory()
    else:
        memory.require_memory()


@pytest.mark.parametrize(
    ("line", "limit"), [("0::/a/b", "a/memory.max"), ("4:memory:/a/b", "memory/a/memory.limit_in_bytes")]
)
def test_a_containers_limit_is_seen(monkeypatch, tmp_path, line, limit):
    for name, text in {"own": f"{line}\n1:cpu:/\n", limit: "1000000\n", "a/b/memory.max": "max\n"}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    monkeypatch.setattr(memory, "_OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(memory, "_GROUPS", tmp_path)
    assert memory.physical_limit.__wrapped__() == 1000000


@pytest.mark.skipif(os.uname().sysname != "Linux", reason="only Linux enforces ulimit -v")
def test_ulimit_ends_a_solve_as_a_limit(file):
    rng = random.Random(1)
    keys = {"grid": [rng.choices(range(1, 10), k=190) for _ in range(190)], "objective": "max sum / length"}

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (700 * 2**20, 700 * 2**20))

    solving = process("solve", file(json.dumps(keys)), "--no-shortcuts", preexec_fn=limit, env={"OMP_NUM_THREADS": "1"})
    assert "memory" in solving.communicate()[1] and solving.returncode == 3
