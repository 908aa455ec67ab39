"""The shipped puzzles."""

from importlib.resources import files
from importlib.resources.abc import Traversable

from gridwalk.models.basics.errors import InputError, quoted, suggestion
from gridwalk.reading.files.text import Text, as_text


def shipped() -> dict[str, Traversable]:
    """Each example by its name, which is its file's without the ending."""
    inputs = [file for file in files("gridwalk.data").iterdir() if file.name.endswith((".toml", ".in"))]
    return dict(sorted((file.name.rpartition(".")[0], file) for file in inputs))


def example(name: str) -> Text:
    examples = shipped()
    for short_name, file in examples.items():
        if name.lower() in (short_name, file.name):
            return as_text(file.name, file.read_bytes())
    raise InputError(f"there is no example {quoted(name)}; {suggestion(name, examples)}")
