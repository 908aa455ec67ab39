"""Reading a file back, and fuzzing the readers."""

from hypothesis import settings

from gridwalk import InputError
from gridwalk.judge.exchange.inputs import Inputs
from gridwalk.puzzle.exchange.table import Exchange
from gridwalk.reading.files.text import as_text
from gridwalk.reading.sources import read_source

ANY_FORMAT = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "no final newline": lambda text: text.rstrip().encode(),
    "ctrl-z": lambda text: text.encode() + b"\x1a",
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n \n")).encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "runs of spaces": lambda text: text.replace(" ", "   ").replace("\n", " \n").encode(),
    "non-breaking spaces": lambda text: text.replace(" ", "\u00a0").encode(),
}


def survives(data, format, changes):
    try:
        read_source(as_text("input", data), format, changes).validate_puzzles()
        Inputs(Exchange(), (2, 2)).read(as_text("input", data))
    except InputError as error:
        return str(error).startswith("input") and "\n" not in str(error)
    return True


FUZZ = settings(derandomize=True, database=None, deadline=None, max_examples=400)


def shown(cli, data, *flags):
    ran = cli("show", "-", "--json", *flags, stdin=data)
    assert ran.code == 0, ran.err
    return ran.objects[0]["grid"], ran.err
