"""Writing files so that a failure is known early and destroys nothing."""

import os
import re
import shutil
import tempfile
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from gridwalk.models.basics.errors import InputError

_OPENING_BYTES = 4096


class FileKind(NamedTuple):
    name: str
    opening: bytes
    """A pattern for how such a file begins."""


PICTURE = FileKind("SVG picture", rb"(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<svg")
MINIZINC = FileKind("MiniZinc model of Gridwalk's", rb"% A path puzzle, written by Gridwalk")
MODEL = FileKind("text CpModelProto", rb"\s*variables \{")


@contextmanager
def _reported(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror or error}") from None


def require_writable(file: Path, kind: FileKind | None, inputs: Iterable[str | None] = ()) -> None:
    """It may replace only an empty file, or an earlier one of its own kind. With no kind, its name says what it is."""
    with _reported(file):
        if file.is_dir():
            raise OSError("it is a folder")
        if file.exists() and not os.access(file, os.W_OK):
            raise OSError("it is read-only")
        if _is_device(file):
            return
        tempfile.TemporaryFile(dir=os.path.dirname(os.path.realpath(file))).close()
        if not file.exists():
            return
        if any(name and os.path.exists(name) and file.samefile(name) for name in inputs):
            raise OSError("it is one of the inputs; choose another name")
        with file.open("rb") as stream:
            opening = stream.read(_OPENING_BYTES)
        if kind and opening.strip() and not re.match(kind.opening, opening, re.DOTALL):
            raise OSError(f"it is there already, and is no {kind.name}; choose another name, or delete it first")


def require_folder(folder: Path) -> None:
    """Makes the folder if it is missing."""
    with _reported(folder):
        if folder.exists() and not folder.is_dir():
            raise OSError("it is not a folder")
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()


def write_whole(file: Path, text: str, kind: FileKind | None) -> None:
    """Writes beside the file and then renames, so that the file is either as it was or complete."""
    require_writable(file, kind)  # again, as the file may have come since the work began
    with _reported(file):
        if _is_device(file):
            file.write_bytes(text.encode())
            return
        target = Path(os.path.realpath(file))
        partial = target.with_name(f".gridwalk-{uuid.uuid4().hex}")
        try:
            partial.write_bytes(text.encode())
            if target.exists():
                shutil.copymode(target, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)


def write_case(folder: Path, stem: str, input_text: str, answer_text: str | None) -> Path:
    """Saves an `.in` and `.ans` pair under the next free number: a stored case is never overwritten."""
    taken = {name.rpartition(".")[0] for name in os.listdir(folder)}
    name = next(name for number in range(1, len(taken) + 2) if (name := f"{stem}{number:03}") not in taken)
    if answer_text is not None:
        write_whole(folder / f"{name}.ans", answer_text, None)
    write_whole(folder / f"{name}.in", input_text, None)
    return folder / f"{name}.in"


def _is_device(file: Path) -> bool:
    """Such as /dev/stdout, which must not be replaced."""
    return file.exists() and not file.is_file()
