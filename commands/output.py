"""`Output`: where a command's answers go. It prints them as lines or JSON, draws them, and keeps the exit code."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, ClassVar

from typer import Option

from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.options import Json, PictureFile
from gridwalk.models.basics.errors import InputError
from gridwalk.puzzle.puzzle import Puzzle
from gridwalk.questions.explain import why_no_path
from gridwalk.questions.question import Question
from gridwalk.reading.sources import Source
from gridwalk.showing.saving import PICTURE, require_writable, write_whole
from gridwalk.showing.svg.page import page
from gridwalk.showing.svg.picture import Panel, picture

_MOST_PANELS = 64


@dataclass
class Output:
    job: ClassVar[str] = "Output"
    json: Json = False
    show: Annotated[bool, Option("--show", help="Draw the path in the terminal.")] = False
    draw: PictureFile = None

    def __post_init__(self) -> None:
        self.code = Exit.ANSWERED
        self.panels: list[Panel] = []
        self.label = ""
        """Which puzzle of several is at hand."""
        if self.draw is not None:
            require_writable(Path(self.draw), PICTURE)
            if Path(self.draw).suffix.lower() not in ("", ".svg"):
                console.note(f"note: {self.draw} will hold SVG, whatever its ending; a browser can print that as a PDF")

    def spare(self, *inputs: str | None) -> None:
        """For inputs that may be empty, and so would pass for a picture that is yet to be drawn."""
        if self.draw is not None:
            require_writable(Path(self.draw), PICTURE, inputs)

    def each_of(self, source: Source) -> Iterator[Puzzle]:
        if source.shapes:
            source.validate_puzzles()
        for number, puzzle in enumerate(source.puzzles(), 1):
            self.turn_to(number, source)
            yield puzzle

    def turn_to(self, number: int, source: Source) -> None:
        self.number = number
        self.label = f"puzzle {number}: " if source.count > 1 else ""

    def emit(self, text: str | None, fields: Mapping[str, object]) -> None:
        if self.json:
            console.out_json(fields)
        elif text is not None:
            console.out(text)

    def note(self, text: str) -> None:
        console.note(self.label + text)

    def stopped(self, why: str) -> None:
        self.code = Exit.STOPPED
        self.note(why)

    def explain(self, question: Question, source: Source) -> None:
        """A contest's own rules need no explanation."""
        if not source.has_contest_rules:
            self.note(f"no path: {why_no_path(question)}")

    def drawing(self, lines: Iterable[str], is_proved: bool = True) -> None:
        """Standard output holds only what is proved, and beside JSON only that."""
        console.show(lines, as_note=self.json or not is_proved)

    @property
    def wants_panels(self) -> bool:
        """One panel more than is drawn is taken, which shows that some were left out."""
        return self.draw is not None and len(self.panels) <= _MOST_PANELS

    def add(self, panel: Panel) -> None:
        if self.wants_panels:
            self.panels.append(panel)

    def save(self, svg: str) -> None:
        if self.draw is not None:
            write_whole(Path(self.draw), svg, PICTURE)

    def save_page(self, puzzles: Sequence[Puzzle], key: "Output", time_limit: float | None) -> None:
        """The puzzles with their levels, and their solutions on the key's page."""
        from gridwalk.questions.setting.making import rated  # only now, as most commands set no puzzle

        with_levels = list(rated(puzzles, time_limit))
        self.save(page(with_levels, has_solutions=False))
        key.save(page(with_levels, has_solutions=True))

    def finish(self) -> Exit:
        if self.draw is not None:
            self.save(picture(self.panels[:_MOST_PANELS]))
            if len(self.panels) > _MOST_PANELS:
                console.note(f"{self.draw} shows only the first {_MOST_PANELS} paths")
        return self.code


def sheet_and_key(picture: str | None, solutions: str | None) -> tuple[Output, Output]:
    if picture and solutions and Path(picture).resolve() == Path(solutions).resolve():
        raise InputError("--draw and --solutions name the same file")
    return Output(draw=picture), Output(draw=solutions)
