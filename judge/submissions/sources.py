"""A source file as a solver. It is built once, and built and run in a temporary folder."""

import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from gridwalk.judge.submissions.languages import LANGUAGES, CommandLine, Recipe
from gridwalk.judge.submissions.programs import ProgramSolver
from gridwalk.judge.submissions.running import Feed, Program, Run, run
from gridwalk.models.basics.errors import InputError, notes, short
from gridwalk.reading.files.text import decode, read_bytes

_BUILD_SECONDS = 120
_BUILD_MB = 4096
_SLOWER_WHEN_SANITIZED = 3
_SOLUTION_CLASS = re.compile(rb"\b(class|impl) Solution\b")
_WAY_IN = re.compile(rb"\bmain\b|\binput\b|stdin|\bopen\(|\bprint\(|readFileSync|readline")
_FAULT = re.compile(r"runtime error: (.*)|Sanitizer: ([\w-]+)")


class BuildFailed(Exception):
    def __init__(self, ran: Run) -> None:
        first = next((line for line in ran.errors.splitlines() if re.search(r"(?i)error|\.go:\d", line)), None)
        cause = short(first.strip(), 300) if first else ran.failure and ran.failure.reason
        super().__init__(f"the build failed: {cause}")
        self.errors = ran.excerpt


@dataclass(frozen=True)
class SourceSolver(ProgramSolver):
    source: Path
    recipe: Recipe

    @cached_property
    def _sanitized(self) -> Program | None:
        """Built in a folder of its own, as the plain build may be run again."""
        folder = tempfile.mkdtemp(dir=self.program.folder)
        if self.recipe.sanitizing is None or _built(self.recipe.sanitizing, folder).failure is not None:
            return None
        return replace(self.program, memory_mb=_BUILD_MB, folder=folder)

    def why_it_crashed(self, input_text: str, seconds: float) -> str | None:
        """Builds it again with the sanitizers, if the compiler has them, and names the line at which they stop it."""
        if self._sanitized is None:
            return None
        errors = run(self._sanitized, Feed(input_text, _SLOWER_WHEN_SANITIZED * seconds)).errors
        if not (fault := _FAULT.search(errors)):
            return None
        report = errors[errors.rfind("\n", 0, fault.start()) + 1 :]
        if not (place := re.search(rf"{re.escape(self.source.name)}:([0-9]+)", report)):
            return f"the sanitizers report {fault[1] or fault[2]}"
        lines = decode(self.source.read_bytes(), "replace").split("\n")
        code = short("".join(lines[int(place[1]) - 1 : int(place[1])]).strip())
        return f"the sanitizers report {fault[1] or fault[2]}, in {self.source.name}, line {place[1]}: {code}"

    def replay(self, feed: str, saved: str | None = None) -> str:
        run_it = super().replay(feed, saved and os.path.abspath(saved))
        steps = ["export ONLINE_JUDGE=1", *map(shlex.join, self.recipe.build), run_it]
        return f'(cd "$(mktemp -d)" && {" && ".join(steps)})'


@contextmanager
def solver_for(program: Program) -> Iterator[ProgramSolver]:
    """The command as it is, unless it begins with a source file that cannot run by itself."""
    name, *arguments = program.command
    language = LANGUAGES.get(Path(name).suffix) or LANGUAGES.get(Path(name).suffix.lower())
    if language is None or _runs_by_itself(name):
        yield ProgramSolver(program)
        return
    code = read_bytes(name)  # a file that cannot be read is the user's slip, not a failed build
    if _SOLUTION_CLASS.search(code) and not _WAY_IN.search(code):
        raise InputError(
            f"{name} has a class Solution, but nothing that reads the input; add a main, "
            "or in Python give its method to gridwalk.check_solver"
        )
    source = Path(name).absolute()
    with tempfile.TemporaryDirectory(prefix="gridwalk-", ignore_cleanup_errors=True) as folder:
        recipe = _first_that_builds(language(source), folder)
        yield SourceSolver(
            replace(program, command=recipe.run(Path(folder)) + arguments, folder=folder), source, recipe
        )


def _first_that_builds(newest: Recipe, folder: str) -> Recipe:
    recipe: Recipe | None = newest
    failures: list[Run] = []
    while recipe:
        runs = (_built(command, folder) for command in (*recipe.checks, *recipe.build))
        if (failed := next((ran for ran in runs if ran.failure is not None), None)) is None:
            if failures:
                notes.warning("note: it does not build as %s, so it is built as %s", newest.standard, recipe.standard)
            return recipe
        failures.append(failed)
        recipe = recipe.older
    raise BuildFailed(failures[0])


def _runs_by_itself(name: str) -> bool:
    """A script that the system would start, as `./solver.py` or from the PATH."""
    found = shutil.which(name)
    return found is not None and read_bytes(found).startswith((b"#!", b"\x7fELF"))


def _built(command: CommandLine, folder: str | None) -> Run:
    return run(Program(command, _BUILD_MB, folder=folder), Feed("", _BUILD_SECONDS))
