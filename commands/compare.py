"""`compare`."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, ClassVar

from typer import Option

from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.options import Engines, File, Inside, Limits, PuzzleFlags, solving_options
from gridwalk.commands.output import Output
from gridwalk.commands.progress import counted, progress
from gridwalk.models.basics.errors import InputError, LimitReached, plural
from gridwalk.models.basics.limits import MAX_SOLVES
from gridwalk.models.result import Result, as_json
from gridwalk.puzzle.legend import legend_of
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.questions.explain import why_no_path
from gridwalk.questions.fronts import front_of
from gridwalk.questions.question import Options, Question
from gridwalk.questions.random_grids import RandomGrids
from gridwalk.questions.solving import explained
from gridwalk.questions.study import MEASURES, Record, Study, StudyRow, Summaries, varied_columns
from gridwalk.reading.flags import flag_value, read_size, read_values, read_varied
from gridwalk.showing.answers import describe_stop
from gridwalk.showing.paths import write_line
from gridwalk.showing.svg.picture import Panel
from gridwalk.showing.svg.plots import Sample, front_plot, study_plot
from gridwalk.showing.tables import Columns, as_text, csv_line
from gridwalk.showing.terminal.drawing import draw, draw_result, side_by_side

_WIDEST_NUMBER = 40


@dataclass(frozen=True)
class StudyFlags:
    job: ClassVar[str] = "A study"
    random: Annotated[
        int | None, Option(min=1, max=MAX_SOLVES, metavar="N", help="N random grids, under the file's rules.")
    ] = None
    size: Annotated[str | None, Option(metavar="SIDES", help="Theirs: a side, or 4x6. By default the file's.")] = None
    values: Annotated[str | None, Option(metavar="RANGE", help="0..9, or a list. By default the file's.")] = None
    seed: Annotated[int | None, Option(metavar="S", help="The same seed gives the same grids; 0 by default.")] = None
    vary: Annotated[
        list[str] | None, Option(metavar="NAME=VALUES", help="Step through a key or a constant: k=1..10, base=2,16")
    ] = None
    csv: Annotated[bool, Option("--csv", help="Print CSV, with a row for each solve.")] = False
    summary: Annotated[bool, Option("--summary", help="A row for each objective; with --draw, a plot.")] = False

    def __post_init__(self) -> None:
        for name in ("size", "values", "seed"):
            if self.random is None and getattr(self, name) is not None:
                raise InputError(f"--{name} goes with --random")

    def study(self, file: str, flags: PuzzleFlags) -> Study:
        vary = read_varied(self.vary or ())
        # A formula may name a constant that only --vary gives.
        first = [f"{name}={values[0]!r}" for name, values in vary.items() if values and name not in Puzzle.model_fields]
        reading = replace(flags, objective=flags.objective and flags.objective[:1], let=[*(flags.let or ()), *first])
        source = reading.read(file, unsaid=["objective", *vary, *(["let"] if first else [])])  # each row has its own
        objectives = [flag_value("objective", written) for written in flags.objective or ()]
        like = next(source.puzzles(), None)
        if self.random is None or like is None:
            return Study(source.puzzles, source.count, objectives, vary)
        size = None if self.size is None else read_size(self.size)
        values = None if self.values is None else read_values(self.values)
        grids = RandomGrids.of(like, self.random, size, values, self.seed or 0)
        return Study(grids.__iter__, len(grids), objectives, vary)


def compare(
    file: File,
    flags: PuzzleFlags,
    wanted: StudyFlags,
    engines: Engines,
    limits: Limits,
    inside: Inside,
    output: Output,
    pareto: Annotated[bool, Option("--pareto", help="For two objectives: the pairs that no path beats.")] = False,
) -> Exit:
    """Solve each puzzle once for each --objective, and print a row for each.

    \b
    gridwalk compare sum-path --objective min-length --objective min-turns,max-length --show
    gridwalk compare matrix-example --random 50 --objective max-sum --objective min-turns --summary
    gridwalk compare matrix-example --vary divisible_by=3,7,11 --csv
    gridwalk compare toll-road --objective min-length --objective max-sum --pareto
    """
    options = solving_options(engines, limits, inside)
    if pareto and wanted != StudyFlags():
        raise InputError("--pareto gives one puzzle's front, so it takes no --random, --vary, --csv or --summary")
    if pareto:
        return print_front(Question(flags.read_one(file, "--pareto"), **options), output)
    if wanted.csv and output.json:
        raise InputError("choose --csv or --json")
    if wanted.summary and output.show:
        raise InputError("--summary has no paths to --show; --draw plots it")
    study = wanted.study(file, flags)
    rows = counted("solving", study.rows(options), study.solves)
    if wanted.summary:
        return _summarise(study, rows, output, wanted.csv)
    _print_each(study, rows, options, output, wanted)
    return output.finish()


def _print_each(study: Study, rows: Iterator[StudyRow], options: Options, output: Output, wanted: StudyFlags) -> None:
    """Each row is printed as it comes, so that a limit or Ctrl-C loses none."""
    columns: Columns | None = None
    group: list[StudyRow] = []
    for index, row in enumerate(rows):
        output.label = study.label(row.number, row.varied)
        if not group:  # the reason is the same for every objective
            row = replace(row, result=explained(row.puzzle, row.result, options))
        if output.json:
            console.out_json(_as_json(row, with_grid=wanted.random is not None))
        elif wanted.csv:
            _print_csv(row.record(), is_first=index == 0)
        else:
            columns = columns or _with_its_header(_widths(study, row))
            console.show([columns.line(row.record() | _as_shown(row))])
        if not row.result.proved:
            output.stopped(f"{row.objective}: {describe_stop(row.puzzle, row.result)}")
        elif row.result.reason:
            output.note(f"no path: {row.result.reason}")
        output.add(Panel(row.puzzle, row.result, output.label + row.objective))
        group.append(row)
        if len(group) == max(1, len(study.objectives)):
            if output.show:
                console.show(["", *side_by_side(list(map(_drawing, group)))], as_note=output.json or wanted.csv)
            group.clear()


def _as_json(row: StudyRow, with_grid: bool) -> Record:
    scores = {name: as_json(score) for name, score in row.scores.items()}
    fields = {"objective": row.objective, **row.result.model_dump()}
    fields |= {"puzzle": row.number, "vary": row.varied, "scores": scores}
    return fields | {"grid": row.puzzle.grid} if with_grid else fields


def _print_csv(record: Record, is_first: bool) -> None:
    if is_first:
        console.out(csv_line(record))
    console.out(csv_line(record.values()))


def _as_shown(row: StudyRow) -> Record:
    """A table has every stage's value, and keeps a ratio exact."""
    values = ",".join(map(str, row.result.values)) or None
    return {**row.scores, "value": values, "seconds": f"{row.result.seconds:.2f}"}


def _widths(study: Study, first: StudyRow) -> dict[str, int]:
    """The table's columns. A named objective's value has one already, so only formulas need more."""
    grid = legend_of(first.puzzle).rows
    formulas = [name for name in study.names if not _has_a_column(name)]
    digits = min(_WIDEST_NUMBER, len(grid) * len(grid[0])) if first.result.number or not first.result.cells else 0
    widths = {"puzzle": 0} if study.count > 1 else {}
    for name, values in study.vary.items():
        (column,) = varied_columns({name: None})
        widths[column] = max(len(str(value)) for value in values)
    widths["objective"] = max(map(len, study.names))
    if formulas:
        widths["value"] = digits if any("number" in name for name in study.names) else 0
    widths |= {"number": digits, "sum": len(str(first.result.sum)) + 1, "length": 0, "turns": 0}
    widths |= {"status": len("infeasible"), "seconds": 0}
    is_a_study = study.count > 1 or study.vary
    return widths | dict.fromkeys(formulas if is_a_study and study.names[1:] else (), 0)


def _has_a_column(objective: str) -> bool:
    return all(stage[len("max-") :] in MEASURES and " " not in stage for stage in objective.split(","))


def _with_its_header(widths: dict[str, int]) -> Columns:
    columns = Columns(widths)
    console.show([columns.header()])
    return columns


def _drawing(row: StudyRow) -> list[str]:
    heading = row.objective if row.result.proved else f"{row.objective} (not proved)"
    return [heading, *draw_result(row.puzzle, row.result)]


def _summarise(study: Study, rows: Iterator[StudyRow], output: Output, as_csv: bool) -> Exit:
    summaries = Summaries()
    solved = 0
    try:
        for row in rows:
            summaries.add(row)
            solved += 1
    finally:  # Ctrl-C leaves a summary of what was solved
        if 0 < solved < study.solves:
            console.note(f"this sums up only the first {solved:,} of {study.solves:,} solves")
        _print_summaries(summaries, output, as_csv)
    if any(summary.is_of_digits for summary in summaries.values()):
        console.note_on_terminal("a number counts as how many digits it has, after its leading zeros")
    if unproved := sum(summary.unproved for summary in summaries.values()):
        output.stopped(f"{plural(unproved, 'solve')} met a limit, and no figure holds an unproved value")
    samples = [Sample(it.objective, it.varied, it.values, it.is_of_digits, it.figures()) for it in summaries.values()]
    output.save(study_plot(samples))
    return output.code


def _print_summaries(summaries: Summaries, output: Output, as_csv: bool) -> None:
    records = [summary.record() for summary in summaries.by_objective()]
    if output.json:
        for summary in summaries.by_objective():
            console.out_json({"objective": summary.objective, "vary": summary.varied, **summary.figures()})
    elif as_csv:
        for index, record in enumerate(records):
            _print_csv(record, is_first=index == 0)
    elif records:
        console.show(console.table([list(records[0]), *(list(map(as_text, it.values())) for it in records)]))


def print_front(question: Question, output: Output) -> Exit:
    puzzle = question.puzzle
    board = question.task.board
    front: list[Result] = []
    with progress("tracing the front") as bar:
        try:
            for result in front_of(question):
                front.append(result)
                bar.done += 1
                output.emit(None, result.model_dump(exclude={"seconds"}))
        except LimitReached as stop:
            output.stopped(f"{stop} after {plural(len(front), 'point')}; the front may be incomplete")
    is_whole = output.code == Exit.ANSWERED
    if front and not output.json:
        rows = [[*map(str, result.values), write_line(board, board.path_of(result.cells))] for result in front]
        console.show(console.table([[*puzzle.objective, "path"], *rows]))
    if is_whole and not front:
        output.note(f"no path: {why_no_path(question)}")
    if output.show:
        for result in front:
            output.drawing(["", ", ".join(map(str, result.values)), *draw(puzzle, result.cells)])
    output.save(front_plot(puzzle.objective, [result.values for result in front], puzzle.base, is_whole))
    return output.code
