"""`examples`."""

from typing import Annotated

from typer import Argument

from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.options import Json
from gridwalk.reading.files.examples import example, shipped
from gridwalk.reading.sources import read_source


def examples(name: Annotated[str | None, Argument(metavar="[NAME]")] = None, json: Json = False) -> Exit:
    """List the shipped puzzles, or print one. Any command takes an example's name for a file.

    \b
    gridwalk examples
    gridwalk examples sum-path > mine.toml
    """
    if name is not None:
        console.out(example(name).content.rstrip())
        return Exit.ANSWERED
    rows = []
    for each in shipped():
        source = read_source(example(each))
        title = source.puzzle.title if source.puzzle else f"{source.count} cases of the {source.format} problem"
        rows.append([each, title or ""])
        if json:
            console.out_json({"name": each, "format": source.format, "title": title})
    if not json:
        console.show(console.table(rows))
    return Exit.ANSWERED
