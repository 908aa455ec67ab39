"""A program that reads standard input, as a solver."""

import shlex
from dataclasses import dataclass

from gridwalk.judge.exchange.outputs import Answer
from gridwalk.judge.problems.problem import Marked, Problem
from gridwalk.judge.referees.checking import answer_lines
from gridwalk.judge.solvers.running import Program, Run, run
from gridwalk.judge.solvers.solver import Solver, Trial
from gridwalk.puzzle.text.exchange import Case


@dataclass(frozen=True)
class ProgramSolver(Solver):
    program: Program

    def attempt(self, problem: Problem, cases: list[Case], seconds: float) -> Trial:
        ran = self._run(problem, cases, seconds)
        if ran.failure is None:
            return Trial(cases, ran, problem.mark(cases, ran.output))
        answered = ran.output.count("\n") // len(problem.outputs.output.lines)
        marked = Marked(ran.failure, min(answered, len(cases) - 1))
        return Trial(cases, ran, marked, wrong_before=problem.wrong_so_far(cases, ran.output))

    def answers(self, problem: Problem, cases: list[Case], seconds: float) -> list[Answer] | None:
        ran = self._run(problem, cases, seconds)
        return problem.answers_in(cases, ran.output) if ran.failure is None else None

    def _run(self, problem: Problem, cases: list[Case], seconds: float) -> Run:
        return run(self.program, problem.inputs.write(cases), seconds, len(answer_lines(problem.expected(cases))))

    def replay(self, feed: str, saved: str | None = None) -> str:
        command = shlex.join(self.program.command)
        return f"{feed} | {command}" if saved is None else f"{command} < {shlex.quote(saved)}"
