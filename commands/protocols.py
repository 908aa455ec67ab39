"""The arguments, reports and exit codes with which other judges call a checker."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Literal

from gridwalk.commands.console import Exit
from gridwalk.models.basics.errors import InputError
from gridwalk.showing.safe_text import printable
from gridwalk.showing.saving import write_whole

Protocol = Literal["testlib", "kattis"]

JURY_FAULT = 3
CODES: dict[Protocol | None, dict[str, int]] = {
    None: {"AC": Exit.ANSWERED, "WA": Exit.WRONG, "PE": Exit.WRONG},
    "testlib": {"AC": 0, "WA": 1, "PE": 2},
    "kattis": {"AC": 42, "WA": 43, "PE": 43},
}
_XML_OUTCOMES = {"AC": "accepted", "WA": "wrong-answer", "PE": "presentation-error", "FAIL": "fail"}


@dataclass(frozen=True)
class Files:
    input: str
    output: str
    answer: str | None = None
    report: Path | None = None
    is_xml: bool = False

    def write_report(self, verdict: str, lines: Sequence[str]) -> None:
        if self.report is None:
            return
        text = printable("\n".join(lines))
        if self.is_xml:  # testlib's own declaration; the text is ASCII, so it is true of any encoding
            body = escape(text).encode("ascii", "xmlcharrefreplace").decode()
            text = '<?xml version="1.0" encoding="windows-1251"?>'
            text += f'<result outcome = "{_XML_OUTCOMES[verdict]}">{body}</result>'
        write_whole(self.report, text + "\n", None)


def files_named(words: list[str], protocol: Protocol | None) -> Files:
    """`words` are the arguments that are not Gridwalk's own options."""
    readers = {None: _plain, "testlib": _testlib, "kattis": _kattis}
    named = readers[protocol](words)
    if [named.input, named.output, named.answer].count("-") > 1:
        raise InputError("only one file can be standard input")
    return named


def _plain(words: list[str]) -> Files:
    _refuse_options(words)
    if len(words) not in (2, 3):
        raise InputError("check takes INPUT OUTPUT [ANSWER]")
    return Files(words[0], words[1], words[2] if words[2:] else None)


def _kattis(words: list[str]) -> Files:
    _refuse_options(words[:3])  # Kattis may add any arguments of its own after these
    if len(words) < 3:
        raise InputError("--protocol kattis takes INPUT ANSWER FEEDBACK_DIR, and the output on standard input")
    return Files(words[0], "-", words[1], Path(words[2]) / "judgemessage.txt")


def _testlib(words: list[str]) -> Files:
    files = []
    rest = iter(words)
    for word in rest:
        if word in ("--testset", "--group"):
            next(rest, None)  # it names the test, which makes no difference to the verdict
        elif not word.startswith(("--testset=", "--group=")):
            files.append(word)
    is_xml = len(files) == 5 and files[4] in ("-appes", "-APPES")
    _refuse_options(files[:4] if is_xml else files)
    if len(files) not in (3, 4) and not is_xml:
        raise InputError("--protocol testlib takes INPUT OUTPUT ANSWER [REPORT [-appes]]")
    return Files(files[0], files[1], files[2], Path(files[3]) if files[3:] else None, is_xml)


def _refuse_options(words: list[str]) -> None:
    for word in words:
        if word.startswith("-") and word != "-" and not Path(word).exists():
            raise InputError(f"No such option: {word} (see --help)")
