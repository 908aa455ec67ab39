"""The Typer application, and the exit code for each way in which a command can end."""

import errno
import functools
import io
import re
import sys
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperGroup

from gridwalk.commands import console, protocols
from gridwalk.commands.console import Exit
from gridwalk.commands.options import with_groups
from gridwalk.models.basics.errors import EngineFault, InputError, LimitReached
from gridwalk.showing.safe_text import one_line

JOB = "rich_help_panel"
"""Where Typer keeps a heading. It would use it only for help in boxes."""

_JOBS = {
    "Solve a puzzle": {
        "solve": "solve.solve",
        "list": "listing.list_paths",
        "count": "count.count",
        "hint": "hint.hint",
        "show": "show.show",
        "examples": "show.examples",
    },
    "Try objectives": {"compare": "compare.compare", "model": "model.model"},
    "Set a puzzle": {"unique": "unique.unique", "make": "make.make"},
    "Validate a solver": {"judge": "judge.judge", "check": "check.check", "generate": "judge.generate"},
    "The tour of an N by M grid": {"hamilton": "hamilton.hamilton", "crosscheck": "hamilton.crosscheck"},
}
"""Each command's module and function, under its heading in the help."""


class Command(TyperCommand):
    def format_options(self, ctx: Any, formatter: Any) -> None:
        rows = []
        for each in self.get_params(ctx):
            usual = "Arguments" if each.param_type_name == "argument" else "Options"
            rows.append((getattr(each, JOB, None) or usual, each.get_help_record(ctx)))
        _write(formatter, rows)


class Commands(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, self.commands))
        commands = self.commands.items()
        _write(
            formatter, ((getattr(it, JOB), (name.ljust(width), it.get_short_help_str(200))) for name, it in commands)
        )


def _write(formatter: Any, rows: Iterable[tuple[str, tuple[str, str] | None]]) -> None:
    sections: dict[str, list[tuple[str, str]]] = {}
    for job, row in rows:
        sections.setdefault(job, []).extend([row] if row else [])
    for job, listed in sections.items():
        with formatter.section(job):
            formatter.write_dl(listed, col_max=22)


class _SystemRefused(Exception):
    """Carries an OSError past Typer, which would turn a closed pipe into exit code 1: a wrong answer."""


def _print_version(context: typer.Context, wanted: bool) -> None:
    if wanted:
        console.out(f"gridwalk {context.obj}")
        raise typer.Exit


def _gridwalk(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    """An exact solver for path puzzles on grids.

    \b
    gridwalk examples
    gridwalk solve masyu --show
    gridwalk compare sum-path --objective min-length --objective max-turns
    gridwalk judge maze-problem solver.cpp
    """


def _app(wanted: str) -> typer.Typer:
    """With only the wanted command, if there is one of that name: loading the others would slow every start."""
    app = typer.Typer(cls=Commands, add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback()(_gridwalk)
    commands = [(job, name, place) for job, places in _JOBS.items() for name, place in places.items()]
    for job, name, place in [each for each in commands if each[1] == wanted] or commands:
        module, function = place.split(".")
        settings = {"ignore_unknown_options": name == "check"}  # other judges add arguments of their own
        register = app.command(name, cls=Command, context_settings=settings, rich_help_panel=job)
        register(with_groups(_guarded(getattr(import_module(f"gridwalk.commands.{module}"), function))))
    return app


def _guarded(command: Callable[..., int]) -> Callable[..., int]:
    @functools.wraps(command)
    def guarded(**given: object) -> int:
        try:
            code = command(**given)
            console.flush()
        except OSError as error:
            raise _SystemRefused from error
        return code

    return guarded


def _usage_error(error: Exception) -> str:
    message = getattr(error, "format_message", error.__str__)()
    if message.startswith("Missing argument 'FILE'"):
        message += " Name a file, or give - to read what is piped in."
    return f"{message} (see --help)"


def run(arguments: list[str], version: str = "") -> int:
    """Runs a command line and returns its exit code. A failure is one line on standard error."""
    console.replace_closed_streams()
    console.listen()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if arguments[:1] in ([], ["help"]):
            arguments = [*arguments[1:2], "--help"]
        return int(_app(arguments[0])(arguments, prog_name="gridwalk", standalone_mode=False, obj=version) or 0)
    except InputError as error:
        code = Exit.BAD_INPUT
        message = str(error)
    except typer.TyperException as error:
        code = Exit.BAD_INPUT
        message = _usage_error(error)
    except LimitReached as error:
        code = Exit.STOPPED
        message = f"{error}; nothing is proved about what was left"
    except MemoryError:
        code = Exit.STOPPED
        message = "the memory ran out; nothing is proved about what was left"
    except EngineFault as error:
        code = Exit.FAULT
        message = f"{error}. This is a fault of Gridwalk's, and no answer is given."
    except (_SystemRefused, OSError, SystemExit) as error:  # Typer exits like that where --help meets a closed pipe
        console.discard(sys.stdout)
        cause = error if isinstance(error, OSError) else error.__context__
        is_windows_pipe = sys.platform == "win32" and getattr(cause, "errno", None) == errno.EINVAL
        if (isinstance(cause, BrokenPipeError) or is_windows_pipe) and arguments[:1] not in (["check"], ["judge"]):
            return Exit.ANSWERED
        code = Exit.BAD_INPUT
        message = f"the system refused: {cause}"
    except Exception as error:  # exit code 1 would blame the user's program, so nothing may escape
        code = Exit.FAULT
        message = f"internal error, {type(error).__name__}: {error}"
    console.note(f"gridwalk: {one_line(message)}")
    # To another judge, any failure of ours is the checker's fault, even a usage error.
    is_checker = arguments[:1] == ["check"] and any(re.match(r"--protocol(=|$)", word) for word in arguments)
    return protocols.JURY_FAULT if is_checker else code
