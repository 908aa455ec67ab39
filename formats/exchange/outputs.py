"""A problem's output: answers to text, and text to what it claims."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from gridwalk.formats.answers import NO_PATH
from gridwalk.formats.exchange.patterns import line_text, pattern_of
from gridwalk.formats.keys.exchange import FIELDS, MEASURED, PATH_FORMS, Case, Exchange
from gridwalk.formats.keys.templates import Field, Template, parse_template
from gridwalk.models.errors import quoted

CASE = Field("case")


@dataclass(frozen=True)
class Answer:
    """What an output says about one case, rightly or not."""

    has_path: bool
    fields: Mapping[Field, str] = field(default_factory=dict)
    also_says_none: bool = False
    """The same text is the answer for no path, as -1 or 0 may be."""
    slip: str | None = None
    """What is wrong with the text around the fields."""
    is_letter_case: bool = False


class Outputs:
    def __init__(self, exchange: Exchange, has_objective: bool, is_on_corners: bool = False) -> None:
        self.is_on_corners = is_on_corners
        output = exchange.output or ("{value}" if has_objective else "{count}")
        self.output = self.none = parse_template(output, FIELDS["output"])
        if exchange.none or not {"count"} <= self.output.names <= set(FIELDS["none"]):  # a count of 0 says it all
            self.none = parse_template(exchange.none or NO_PATH, FIELDS["none"])
        self.names = self.output.names | self.none.names
        self.headline = next((each for each in self.output.fields if each.name in ("value", "count", *MEASURED)), None)
        """The first number of an answer."""
        self.prints_path = bool(self.names.intersection(PATH_FORMS))
        self.is_one_line = len(self.output.lines) == len(self.none.lines) == 1 and not self.prints_path

    def template(self, has_path: bool) -> Template:
        return self.output if has_path else self.none

    def write(self, answer: Answer, number: int) -> str:
        return self.template(answer.has_path).write({**answer.fields, CASE: str(number)})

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
            answer, at = next((each for each in readings if each[0]), None) or max(readings, key=lambda each: each[1])
            if answer and answer.has_path and readings[has_path][0]:
                answer = replace(answer, also_says_none=self.none != self.output)
            yield answer, at
            if answer is None:
                return

    def _read_one(
        self, lines: Sequence[str], at: int, case: Case, number: int, has_path: bool, any_case: bool
    ) -> tuple[Answer | None, int]:
        fields, slip, first = dict[Field, str](), None, at
        for line in self.template(has_path).lines:
            if line == (Field("grid"),):
                height, width = case.rows + self.is_on_corners, case.columns + self.is_on_corners
                if [len(row.split()) for row in lines[at : at + height]] != [width] * height:
                    return None, at
                found, at = [(Field("grid"), "\n".join(lines[at : at + height]))], at + height
            elif at < len(lines) and (said := pattern_of(line).read(lines[at], any_case)) is not None:
                found, at = said, at + 1
            elif at == len(lines) or not line_text(line).strip():
                if (said := pattern_of(line).read("")) is None:  # a line that would be blank may be left out
                    return None, at
                found = said
            else:
                return None, at
            for name, text in found:
                if fields.setdefault(name, text) != text:
                    slip = f"{name} is printed both as {quoted(fields[name])} and as {quoted(text)}"
        if fields.get(CASE, str(number)) != str(number):
            slip = f"the case's number is {number}, not {quoted(fields[CASE])}"
        if any_case and not slip:
            right = self.template(has_path).write(fields).strip()
            slip = f"{quoted(chr(10).join(lines[first:at]))} should be {quoted(right)}"
            return Answer(has_path, fields, slip=slip, is_letter_case=True), at
        return Answer(has_path, fields, slip=slip), at

    def describe(self) -> str:
        """The forms of an answer, for a message."""
        forms = dict.fromkeys("\n".join(map(line_text, each.lines)) for each in (self.output, self.none))
        return " or ".join("a number" if form in ("{value}", "{count}") else quoted(form, 80) for form in forms)
