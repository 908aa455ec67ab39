"""Turning a file as someone saved it into clean, numbered lines."""

import codecs
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass

from gridwalk.models.basics.errors import InputError
from gridwalk.models.basics.limits import MAX_FILE_BYTES, MAX_LINE_LENGTH
from gridwalk.puzzle.text.splitting import split_row

Row = tuple[int, list[str]]
"""A line's number and its fields."""

_LINE = re.compile(r"[^\n]*\n?")
_EXCEL_HINT = re.compile(r"\Asep=[,;\t](?=\n)")
_FENCED = re.compile(r"(\s*+```\w*+ *+\n)(.*\n)```\s*+", re.DOTALL)
_ODD_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")

_INSTEAD = "Gridwalk reads a grid as text, a puzzle file in TOML or JSON, or a puzz.link address"
_KINDS = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP|II\*\0|MM\0\*|....ftyp|\s*<(\?xml[^<]*<[^>]*)?svg": (
        "a picture; type its grid out, a row to a line"
    ),
    rb"%PDF-": "a PDF; type its grid out, a row to a line",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": "a workbook or an archive; save the sheet as CSV",
    rb"(\xef\xbb\xbf)?\s*pzprv3": "a pzprv3 file; open it in puzz.link, and give its address instead",
    rb"\s*[0-9]+x[0-9]+\w*[:#]\S+\s*\Z|SAVEFILE:41:Simon Tatham": (
        "a game ID or a saved game from Simon Tatham's puzzles; type its grid out, and name the genre with --as"
    ),
}


class LineError(InputError):
    """`reached` is how far the reader got, which shows the nearer of two failed readings."""

    def __init__(self, message: str, reached: int = 0) -> None:
        super().__init__(message)
        self.reached = reached


@dataclass(frozen=True)
class Text:
    name: str
    content: str
    left_out: str = ""
    """The lines that have been passed over above it."""

    @property
    def header(self) -> str:
        """The last of those lines."""
        return next((line for line in reversed(self.left_out.split("\n")) if split_row(line)), "")

    def lines(self) -> Iterator[tuple[int, str]]:
        for number, line in enumerate(_LINE.finditer(self.content), 1):
            self.refuse_if_endless(number, line[0])
            yield number, line[0]

    def line(self, number: int) -> str:
        return self.content.split("\n", number)[number - 1]

    def rows(self) -> Iterator[Row]:
        """The lines that are not blank."""
        return ((number, fields) for number, line in self.lines() if (fields := split_row(line)))

    def refuse_if_endless(self, number: int, line: str) -> None:
        if len(line) > MAX_LINE_LENGTH:
            raise self.error(number, f"the line is past the limit of {MAX_LINE_LENGTH:,} characters")

    def without_lines(self, count: int) -> "Text":
        """The first lines are left blank, so that the others keep their numbers."""
        *skipped, rest = self.content.split("\n", count)
        content = "\n" * len(skipped) + (rest if len(skipped) == count else "")
        return Text(self.name, content, "\n".join([self.left_out, *skipped]))

    def error(self, line: int | None, cause: str, reached: int | None = None) -> LineError:
        place = self.name if line is None else f"{self.name}, line {line}"
        return LineError(f"{place}: {cause}", reached or line or 0)


def read_bytes(file: str) -> bytes:
    """A file, or standard input for `-`."""
    try:
        if file == "-":
            data = sys.stdin.buffer.read(MAX_FILE_BYTES + 1) if sys.stdin else b""
        else:
            with open(file, "rb") as stream:
                data = stream.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"{name_of(file)}: cannot be read: {getattr(error, 'strerror', error)}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{name_of(file)}: the file is past the limit of {MAX_FILE_BYTES >> 20} MB")
    return data


def name_of(file: str) -> str:
    return "standard input" if file == "-" else file


def decode(data: bytes, errors: str = "strict") -> str:
    """UTF-8, or UTF-16 with a byte-order mark, with any line ending and without a final Ctrl-Z."""
    encoding = "utf-16" if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
    text = data.decode(encoding, errors).replace("\r\n", "\n").replace("\r", "\n")
    return text.rstrip("\x1a\n") if text[-3:].rstrip("\n").endswith("\x1a") else text


def as_text(name: str, data: bytes) -> Text:
    if foreign := what_it_seems(data):
        raise Text(name, "").error(None, foreign)
    try:
        text = Text(name, _EXCEL_HINT.sub("", _ODD_SPACES.sub(" ", decode(data))))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Text(name, "").error(line, "this is not UTF-8 text; save the file as UTF-8") from None
    if fenced := _FENCED.fullmatch(text.content):  # copied from Markdown; the lines keep their numbers
        text = Text(name, "\n" * fenced[1].count("\n") + fenced[2])
    if (nul := text.content.find("\0")) >= 0:
        raise text.error(text.content.count("\n", 0, nul) + 1, "this holds a NUL byte; save the file as UTF-8 text")
    return text


def read_text(file: str) -> Text:
    return as_text(name_of(file), read_bytes(file))


def what_it_seems(data: bytes) -> str | None:
    """A message, if the bytes begin as such a file does."""
    kinds = (kind for opening, kind in _KINDS.items() if re.match(opening, data, re.DOTALL))
    return next((f"this seems to be {kind}. {_INSTEAD}" for kind in kinds), None)
