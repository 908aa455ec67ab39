"""`--help` in plain text, with commands and options under a heading for each job."""

from collections.abc import Iterable
from typing import Any

from typer.core import TyperCommand, TyperGroup

JOB = "rich_help_panel"
"""Where Typer keeps a heading. It would use it only for help in boxes."""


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
