"""Seeing the model, and adding to it."""

from dataclasses import dataclass
from itertools import pairwise

import pytest
from brute import Brute
from draws import any_puzzle, number_puzzle
from ortools.sat.python import cp_model
from running import DATA, matrix_text, random_matrix, seeds

import gridwalk
from gridwalk import Puzzle
from gridwalk.models.measures.measure import Measure
from gridwalk.models.objectives import Objective
from gridwalk.models.rules.rule import Rule
from gridwalk.puzzle.tasks import task_of
from gridwalk.questions.counting import count_paths
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.engines import DEFAULT, PLAIN, SEARCH


def test_the_plain_model_answers_the_contest(cli):
    ran = cli("solve", "matrix-test", "--no-shortcuts", "--json")
    assert [found["value"] or "0" for found in ran.objects] == (DATA / "matrix-test.out").read_text().split()
    assert {stage["by"] for found in ran.objects for stage in found["stages"]} == {"cpsat"}


@pytest.mark.parametrize("flags", [[], ["--no-shortcuts"]])
def test_the_stages_spell_the_number(cli, flags):
    ran = cli("solve", "-", "--trace", "--json", *flags, stdin="1\n0 1 2\n3 4 5\n6 7 8\n")
    (found,) = ran.objects
    count, *digits, length = found["stages"]
    assert (count["objective"], count["value"], length["value"]) == ("max significant length", 8, 9)
    assert "0" + "".join(str(stage["value"]) for stage in digits) == found["value"] == "036741258"
    assert [line.partition(":")[0] for line in ran.err.splitlines()] == [
        stage["objective"] for stage in found["stages"]
    ]
    assert (found["values"], found["bound"]) == (["036741258"], None)


def test_a_stage_that_names_cp_sat_ran_it(monkeypatch):
    verdicts, solve = [], cp_model.CpSolver.solve
    monkeypatch.setattr(cp_model.CpSolver, "solve", lambda *given: verdicts.append(solve(*given)) or verdicts[-1])
    result = gridwalk.solve(Puzzle(size=[20, 20], start="top-left", end="bottom-right", objective="min-length"))
    assert (result.value, result.stages[0].by, verdicts) == (39, "cheapest walk", [])
    result = gridwalk.solve(gridwalk.load("sum-path", distinct=True, objective="max-turns"))
    assert result.stages[0].by == "cpsat" and cp_model.OPTIMAL in verdicts


def test_a_stopped_solve_has_a_bound(monkeypatch):
    def run_out(*_):
        raise gridwalk.LimitReached("the time limit was reached")

    puzzle = Puzzle(grid=random_matrix(13), start="top-left", end="bottom-right", objective="min-sum")
    unbound = gridwalk.solve(puzzle).value
    monkeypatch.setattr("gridwalk.solver.assisted.optimise", run_out)
    longer = gridwalk.CustomRule("long", encode=lambda v: None, holds=lambda path: len(path) > 60)
    stopped = gridwalk.solve(puzzle, custom=[longer])
    assert (stopped.proved, stopped.bound, stopped.stages) == (False, unbound, [])


def test_the_saved_model_solves_by_itself(cli, tmp_path):
    ran = cli("model", "matrix-example", "--out", "first.pb.txt")
    assert [line.split("  ")[0] for line in ran.lines[1:4]] == ["circuit", "colours", "divisible_by"]
    model, solver, text = cp_model.CpModel(), cp_model.CpSolver(), (tmp_path / "first.pb.txt").read_text()
    model.proto.parse_text_format(text)
    assert (solver.solve(model), solver.objective_value, '"used[2,3]"' in text) == (cp_model.OPTIMAL, 25, True)
    assert ran.lines[-1].split() == ["total", str(len(model.proto.variables)), str(len(model.proto.constraints))]


def test_a_later_stage_is_saved_with_its_rules_named(cli, tmp_path):
    ran = cli("model", "sum-path", "--objective", "max-length,min-turns", "--stage", 2, "--out", "second.pb.txt")
    model, solver, text = cp_model.CpModel(), cp_model.CpSolver(), (tmp_path / "second.pb.txt").read_text()
    model.proto.parse_text_format(text)
    best = gridwalk.solve(gridwalk.load("sum-path", objective=["max-length", "min-turns"]), engine="search")
    assert (ran.code, solver.solve(model), abs(solver.objective_value)) == (0, cp_model.OPTIMAL, best.turns)
    assert 'name: "sum"' in text


def test_cp_sat_alone_answers_a_walk(cli):
    (found,) = cli("solve", "keys-and-doors", "--no-shortcuts", "--json").objects
    assert (found["value"], found["stages"][0]["by"]) == (16, "cpsat")
    assert cli("model", "keys-and-doors").code == 0


@pytest.mark.parametrize("way", [{"engine": "search"}, {"shortcuts": False}])
def test_a_second_opinion_starts_from_the_whole_board(monkeypatch, way):
    puzzle = Puzzle(grid="1 2\n3 4", require="all(value > 1)", objective="max sum")
    monkeypatch.setattr(Rule, "narrow", lambda rule, board: board.keeping([1]))
    assert (gridwalk.solve(puzzle).value, gridwalk.solve(puzzle, **way).value) == (2, 9)
    with pytest.raises(gridwalk.EngineFault):
        gridwalk.solve(puzzle, cross_check=True)


def test_build_model():
    variables, solver = gridwalk.build_model(gridwalk.load("sum-path", objective="max-length")), cp_model.CpSolver()
    assert solver.solve(variables.model) == cp_model.OPTIMAL
    used = [cell for cell, flag in variables.used.items() if solver.value(flag)]
    assert (len(used), sum(variables.values[cell] for cell in used)) == (12, 90)


@pytest.mark.parametrize(
    ("arguments", "word"),
    [
        (["solve", "sum-path", "--param", "num_worker=2"], "did you mean 'num_workers'"),
        (["solve", "sum-path", "--param", "num_workers=two"], "an integer"),
        (["solve", "sum-path", "--param", "num_workers=-3"], "refuses"),
        (["solve", "sum-path", "--param", "random_seed=1 relative_gap_limit: 1"], "an integer"),
        (["list", "sum-path", "--param", "relative_gap_limit=0.5"], "refused"),
        (["count", "sum-path", "--param", "stop_after_first_solution=true"], "refused"),
        (["solve", "sum-path", "--param", "seed"], "NAME=VALUE"),
        (["solve", "sum-path", "--no-shortcuts", "--engine", "search"], "another engine"),
        (["model", "sum-path", "--stage", "2"], "1 stage"),
        (["model", "sum-path", "--out", "absent/a.pb.txt"], "cannot be written"),
    ],
)
def test_refusals(cli, arguments, word):
    assert cli(*arguments).is_refusal(word)


def test_cp_sats_log_goes_to_standard_error(cli):
    flags = ["--no-shortcuts", "--param", "log_search_progress=true", "--param", "search_branching=fixed_search"]
    ran = cli("solve", "-", *flags, stdin=matrix_text([[1, 2], [4, 3]]))
    assert (ran.code, ran.out) == (0, "123\n") and "FIXED_SEARCH" in ran.err


def test_a_presolved_verdict_is_confirmed(monkeypatch):
    solve = cp_model.CpSolver.solve

    def faulty(solver, model, *rest):
        is_presolved = solver.parameters.cp_model_presolve and len(model.proto.variables)
        status = solve(solver, model, *rest)
        return cp_model.INFEASIBLE if is_presolved else status

    monkeypatch.setattr(cp_model.CpSolver, "solve", faulty)
    assert gridwalk.solve(gridwalk.load("sum-path"), shortcuts=False, parameters={"cp_model_presolve": True}).sum == 90


@dataclass(frozen=True)
class FewStepsDown(Rule):
    """It depends on the route, and tells the shortcuts nothing."""

    def fault(self, board, path):
        return "too many" if sum(board.direction(*step).down > 0 for step in board.steps_along(path)) > 3 else None

    def encode(self, model):
        model.cp.add(model.count(arc for step, arc in model.arcs.items() if model.board.direction(*step).down > 0) <= 3)


@dataclass(frozen=True)
class WidestColumn(Measure):
    def value(self, board, path):
        return max(cell % board.columns for cell in path)

    def encode(self, model):
        widest = model.integer(0, model.board.columns, "widest")
        model.cp.add_max_equality(
            widest, [0, *(cell % model.board.columns * used for cell, used in model.used.items())]
        )
        return widest


@pytest.mark.parametrize("seed", seeds(20))
def test_a_rule_and_a_measure_that_no_shortcut_knows(seed, tune):
    tune(LARGE_CELLS=0)
    keys = number_puzzle(seed, [(3, 4), (4, 3)]) if seed % 2 else any_puzzle(seed)
    keys = {key: value for key, value in keys.items() if key not in ("revisits", "closed")}
    brute, task = Brute(keys), task_of(Puzzle(**keys)).with_rules(FewStepsDown())
    legal = [path for path in brute.paths if sum(b[0] > a[0] for a, b in pairwise(path)) <= 3]
    task = task.with_objectives(*task.objectives, Objective(WidestColumn(), maximize=False))
    scores = {path: (brute.score(path), -max(column for _, column in path)) for path in legal}
    best = {path for path in legal if scores[path] == max(scores.values())}
    for engine in (DEFAULT, PLAIN, SEARCH):
        found = engine.best(task, Budget())
        assert tuple(task.board.cells_along(found)) in best if found else not best
        assert count_paths(task, engine, Budget()).total == len(best)
        assert count_paths(task.with_objectives(), engine, Budget()).total == len(legal)
