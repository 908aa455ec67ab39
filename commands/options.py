"""The groups of flags that several commands share."""

import functools
import inspect
from collections.abc import Callable, Collection
from dataclasses import dataclass, is_dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, TypeVar

from typer import Argument, Option

from gridwalk.commands import console
from gridwalk.models.basics.errors import InputError, quoted
from gridwalk.models.genres import GENRES
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.questions.question import Options
from gridwalk.reading.changes import Added
from gridwalk.reading.flags import changes_from, read_constants, read_symbol_flags
from gridwalk.reading.sources import Format, Source, read_input
from gridwalk.showing.answers import describe_rules
from gridwalk.showing.paths import Form
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.cpsat.parameters import parameters_as_text
from gridwalk.solver.engines import EngineName

if TYPE_CHECKING:
    from gridwalk.judge.problems.problem import Problem

T = TypeVar("T")


File = Annotated[
    str,
    Argument(metavar="FILE", help="A file, - for standard input, a shipped example's name, or a puzz.link address."),
]
Json = Annotated[bool, Option("--json", help="Print one JSON object a line.", rich_help_panel="Output")]
Optimal = Annotated[bool, Option("--optimal", help="Only the paths that tie for best.")]
Print = Annotated[Form | None, Option("--print", case_sensitive=False, help="The form of each answer.")]
ProblemOption = Annotated[
    str | None,
    Option("--problem", metavar="P", help="The input is as `generate P` writes it: matrix, hamilton or a puzzle file."),
]
PictureFile = Annotated[
    str | None, Option("--draw", metavar="FILE.svg", help="Save a picture.", rich_help_panel="Output")
]
SolutionsFile = Annotated[str | None, Option(metavar="FILE.svg", help="Save a page with the answers.")]
Cells = Annotated[bool, Option("--cells", help="Print a path as row,column pairs, even where values would do.")]


_reading = functools.partial(Option, rich_help_panel="Reading the input")


def with_groups(command: Callable[..., T]) -> Callable[..., T]:
    """Typer reads flat parameters, so each parameter that is a dataclass is spread out into its fields."""
    own = inspect.signature(command).parameters
    groups: dict[str, Any] = {name: p.annotation for name, p in own.items() if is_dataclass(p.annotation)}
    fields = {name: inspect.signature(group).parameters for name, group in groups.items()}

    @functools.wraps(command)
    def gathered(**given: object) -> T:
        for name, group in groups.items():
            given[name] = group(**{field: given.pop(field) for field in fields[name]})
        return command(**given)

    flat = [p for name, p in own.items() if name not in groups]
    for name, group in groups.items():
        flat += fields[name].values()
        for option in (p.annotation.__metadata__[0] for p in fields[name].values()):
            option.rich_help_panel = option.rich_help_panel or group.job
    signature = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in flat])
    gathered.__dict__["__signature__"] = signature
    gathered.__annotations__ = {p.name: p.annotation for p in flat}
    return gathered


@dataclass(frozen=True)
class PuzzleFlags:
    job: ClassVar[str] = "Rules"
    genre: Annotated[str | None, Option("--as", metavar="GENRE", help=f"A named puzzle: {', '.join(GENRES)}.")] = None
    start: Annotated[str | None, Option(metavar="WHERE", help="Cells as r,c, a symbol, or left, top-left, ...")] = None
    end: Annotated[str | None, Option(metavar="WHERE", help="As --start.")] = None
    moves: Annotated[str | None, Option(metavar="NAMES", help="orthogonal, king, knight, hex, or right,down")] = None
    sum: Annotated[str | None, Option(metavar="N", help="The path's sum: 90, or a range such as 80..90")] = None
    divisible_by: Annotated[str | None, Option(metavar="N", help="The spelled number is a multiple of N.")] = None
    base: Annotated[str | None, Option(metavar="B", help="The base of that number, from 2 to 36.")] = None
    objective: Annotated[
        list[str] | None,
        Option(metavar="GOAL", help='max-number, min-sum, ..., or a formula: "min steps + 10*turns". A,B for stages.'),
    ] = None
    require: Annotated[list[str] | None, Option(metavar="FORMULA", help='A rule to add, such as "turns <= 3".')] = None
    let: Annotated[list[str] | None, Option(metavar="NAME=VALUE", help="A constant for the formulas.")] = None
    sets: Annotated[list[str] | None, Option("--set", metavar="KEY=VALUE", help="Set any puzzle key.")] = None
    unsets: Annotated[list[str] | None, Option("--unset", metavar="KEY", help="Drop a puzzle key.")] = None
    format: Annotated[Format | None, _reading(case_sensitive=False, help="The input's format, if not detected.")] = None
    symbol: Annotated[
        list[str] | None, _reading(metavar="A=B", help="What it means: T=blocked, S=open, a..z=0..25")
    ] = None
    packed: Annotated[bool | None, _reading("--packed/--no-packed", help="One character a cell, or not.")] = None
    skip_lines: Annotated[int | None, _reading(min=0, max=10**6, metavar="N", help="The header's lines.")] = None

    def changes(self) -> dict[str, object]:
        flags = {key: getattr(self, key) for key in ("genre", "start", "end", "moves", "sum", "divisible_by", "base")}
        flags["objective"] = ",".join(self.objective) if self.objective else None
        flags["packed"] = None if self.packed is None else str(self.packed)
        added = {"require": Added(self.require or []), "symbols": Added(read_symbol_flags(self.symbol or []))}
        added["let"] = Added(read_constants(self.let or []), ignores_case=True)
        given = {key: each for key, each in added.items() if each.more}
        return changes_from(flags, self.sets or (), self.unsets or (), given)

    def read(self, file: str, needs_rules: bool = True, is_quiet: bool = False, unsaid: Collection[str] = ()) -> Source:
        """Validates the whole input. It says how that was read on a terminal, or if flags change contest rules."""
        source = read_input(file, self.format, self.changes(), self.skip_lines, needs_rules)
        if is_quiet and not source.changes:
            return source
        tell = console.note if source.changes else console.note_on_terminal
        if source.shapes and source.has_contest_rules:
            tell(f"{source.text.name}: hamilton format; cover the grid and end beside the start")
        elif first := next(source.puzzles(), None):
            tell(f"{source.text.name}: {source.format} format; {describe_rules(first, unsaid)}")
        return source

    def read_one(self, file: str, command: str) -> Puzzle:
        source = self.read(file)
        if source.count != 1:
            raise InputError(f"{command} takes one puzzle, but {source.text.name} holds {source.count}")
        return next(source.puzzles())

    def problem(self, name: str, limits: "Limits", size: str | None = None, values: str | None = None) -> "Problem":
        """Here the flags change the problem's puzzle."""
        from gridwalk.judge.problems.catalogue import Wishes, problem_named

        return problem_named(
            name, limits.budget, Wishes.read(size, values), self.changes(), self.format, self.skip_lines
        )


@dataclass(frozen=True)
class Limits:
    job: ClassVar[str] = "Solving"
    time_limit: Annotated[float | None, Option(metavar="SECONDS", help="Gridwalk's time for each puzzle.")] = None
    workers: Annotated[int | None, Option(metavar="N", help="Cores to use; by default, all.")] = None

    def __post_init__(self) -> None:
        self.budget()

    def budget(self, parameters: str = "") -> Budget:
        return Budget(self.time_limit, self.workers, parameters)


@dataclass(frozen=True)
class Engines:
    job: ClassVar[str] = "Solving"
    engine: Annotated[
        Literal["cpsat", "search", "rule"] | None,
        Option(case_sensitive=False, help="cpsat by default; rule is for hamilton only."),
    ] = None
    cross_check: Annotated[bool, Option("--cross-check", help="A second engine must agree.")] = False

    def for_paths(self) -> EngineName:
        if self.engine == "rule":
            raise InputError("--engine rule only answers Yes or No to hamilton; use cpsat or search")
        return self.engine or "cpsat"


@dataclass(frozen=True)
class Inside:
    job: ClassVar[str] = "Looking inside"
    no_shortcuts: Annotated[bool, Option("--no-shortcuts", help="One whole CP-SAT model, stage by stage.")] = False
    trace: Annotated[bool, Option("--trace", help="A line on standard error as each stage ends.")] = False
    param: Annotated[list[str] | None, Option(metavar="NAME=VALUE", help="A CP-SAT parameter.")] = None

    def __post_init__(self) -> None:
        console.set_tracing(self.trace)
        parameters_as_text(self.parameters())

    def parameters(self) -> dict[str, str]:
        for written in self.param or ():
            if "=" not in written:
                raise InputError(f"--param takes NAME=VALUE, not {quoted(written)}")
        return dict(written.split("=", 1) for written in self.param or ())


def solving_options(engines: Engines, limits: Limits, inside: Inside) -> Options:
    return {
        "engine": engines.for_paths(),
        "cross_check": engines.cross_check,
        "time_limit": limits.time_limit,
        "workers": limits.workers,
        "shortcuts": not inside.no_shortcuts,
        "parameters": inside.parameters(),
    }
