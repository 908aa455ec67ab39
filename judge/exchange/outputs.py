"""A problem's output: answers to text, and text to what it claims."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from operator import itemgetter

from gridwalk.judge.exchange.inputs import Inputs, block_of
from gridwalk.judge.exchange.notation import line_text
from gridwalk.models.basics.errors import PuzzleError, quoted
from gridwalk.puzzle.exchange.fields import Field
from gridwalk.puzzle.exchange.table import COUNTS, MEASURED, PATH_FORMS, Case, Exchange
from gridwalk.puzzle.exchange.templates import Line, Template, parse_template
from gridwalk.showing.answers import NO_PATH

CASE = Field("case")
_NUMBERS = {"value", *COUNTS, *MEASURED}


@dataclass(frozen=True)
class Answer:
    """What an output says about one case, rightly or not. A path is as `--print` would write it."""

    has_path: bool
    fields: Mapping[Field, str] = field(default_factory=dict)
    also_says_none: bool = False
    """The same text is the answer for no path, as -1 or 0 may be."""
    slip: str | None = None
    """What is wrong with the text around the fields."""
    is_letter_case: bool = False
    worth: int | None = None
    """The first objective's value, where Gridwalk has found the path."""
    stray: str | None = None
    """Why a printed cell is none of the grid's."""


class Outputs:
    def __init__(
        self,
        exchange: Exchange,
        inputs: Inputs,
        has_objective: bool,
        is_on_corners: bool = False,
        unsettled: Collection[str] = (),
    ) -> None:
        """Best paths may differ in the measures that are `unsettled`, so without a path those can only be echoes."""
        self.inputs = inputs
        self.notation = inputs.notation
        self.is_on_corners = is_on_corners
        self.output = parse_template(exchange.output or ("{value}" if has_objective else "{count}"), exchange.letters)
        self.prints_path = not self.output.names.isdisjoint(PATH_FORMS)
        echoed = () if self.prints_path else inputs.names.intersection(unsettled)
        self.names = self.output.names & {*_NUMBERS, *PATH_FORMS}.difference(echoed)
        """What an answer needs to know of the paths."""
        self.counts = sorted(self.names.intersection(COUNTS))
        self.only_counts = bool(self.counts) and self.names.issubset(COUNTS)
        is_count = self.only_counts and not exchange.none  # a count of 0 says it all
        self.none = self.output if is_count else parse_template(exchange.none or NO_PATH)
        self.claims = {
            True: [each for each in self.output.fields if each.needs & self.names],
            False: [each for each in self.none.fields if each.needs.intersection(COUNTS)],
        }
        """With a path and without, the fields that answer. The others only repeat the input, or number the case."""
        self.headline = next((each for each in self.claims[True] if each.needs & _NUMBERS), None)
        """The first number of an answer."""
        lines = [*self.output.lines, *self.none.lines]
        self.is_one_line = len(lines) == 2 and not self.prints_path and not any(map(block_of, lines))

    def template(self, has_path: bool) -> Template:
        return self.output if has_path else self.none

    def write(self, answer: Answer, case: Case, number: int) -> str:
        size = self._size(case)
        claims = {each: self.notation.translated(each.name, text, size) for each, text in answer.fields.items()}
        return self.template(answer.has_path).write(self._echoes(answer.has_path, case, number) | claims)

    def _size(self, case: Case) -> tuple[int, int]:
        return case.rows + self.is_on_corners, case.columns + self.is_on_corners

    def _echoes(self, has_path: bool, case: Case, number: int) -> dict[Field, str]:
        echoes = [each for each in self.template(has_path).fields if each not in self.claims[has_path]]
        return {each: self.inputs.written(each, case.saying({"case": number})) for each in echoes}

    def read(
        self, lines: Sequence[str], cases: Sequence[Case], have_paths: Sequence[bool]
    ) -> Iterator[tuple[Answer | None, int]]:
        """Each case's answer, and how many lines have been read. It ends with None where the text is no answer.

        Two templates may write the same text, so the one that is right for the case is tried first.
        """
        at = 0
        for number, (case, has_path) in enumerate(zip(cases, have_paths, strict=True), 1):
            kinds = [(kind, any_case) for any_case in (False, True) for kind in (has_path, not has_path)]
            readings = [self._read_one(lines, at, case, number, *kind) for kind in kinds]
            furthest = max(readings, key=itemgetter(1))
            answer, at = next(filter(itemgetter(0), readings), furthest)
            if answer and answer.has_path and readings[has_path][0]:
                answer = replace(answer, also_says_none=self.none != self.output)
            yield answer, at
            if answer is None:
                return

    def _read_one(
        self, lines: Sequence[str], at: int, case: Case, number: int, has_path: bool, any_case: bool
    ) -> tuple[Answer | None, int]:
        fields: dict[Field, str] = {}
        slip = None
        first = at
        for line in self.template(has_path).lines:
            found, after = self._read_line(line, lines, at, case, any_case)
            if found is None:
                return None, at
            at = after
            for name, text in found:
                if fields.setdefault(name, text) != text:
                    slip = f"{name} is printed both as {quoted(fields[name])} and as {quoted(text)}"
        for echo, right in self._echoes(has_path, case, number).items():
            if "".join(fields[echo].split()) != "".join(right.split()):
                what = f"the case's number is {number}" if echo == CASE else f"{echo} is {quoted(right)}"
                slip = f"{what}, not {quoted(fields[echo])}"
        if is_letter_case := any_case and not slip:
            right = self.template(has_path).write(fields).strip()
            slip = f"{quoted(chr(10).join(lines[first:at]))} should be {quoted(right)}"
        try:
            claims = {it: self.notation.as_usual(it.name, fields[it], self._size(case)) for it in self.claims[has_path]}
        except PuzzleError as error:
            return Answer(has_path, stray=str(error)), at
        return Answer(has_path, claims, slip=slip, is_letter_case=is_letter_case), at

    def _read_line(
        self, line: Line, lines: Sequence[str], at: int, case: Case, any_case: bool
    ) -> tuple[list[tuple[Field, str]] | None, int]:
        """What a line of the template finds, and where that ends."""
        if block := block_of(line):
            height, width = self._size(case) if block in self.names else case[:2]
            rows = lines[at : at + height]
            is_whole = [len(row.split() if block == "grid" else row) for row in rows] == [width] * height
            return [(Field(block), "\n".join(rows))] if is_whole else None, at + height
        if line == (Field("cells"),) and self.notation.has_a_cell_a_line:
            rows = list(
                takewhile(lambda row: self.notation.read(line, row), map(lines.__getitem__, range(at, len(lines))))
            )
            return self.notation.read(line, " ".join(rows)), at + len(rows)
        if at < len(lines) and (found := self.notation.read(line, lines[at], any_case)) is not None:
            return found, at + 1
        may_be_left_out = at == len(lines) or not line_text(line).strip()  # if it would be blank
        return self.notation.read(line, "") if may_be_left_out else None, at

    def describe(self) -> str:
        """The forms of an answer, for a message."""
        forms = dict.fromkeys("\n".join(map(line_text, each.lines)) for each in (self.output, self.none))
        return " or ".join("a number" if form in ("{value}", "{count}") else quoted(form, 80) for form in forms)
