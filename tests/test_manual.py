"""The examples in the README and the docs, run as a reader would."""

import io
import os
import re
import shlex
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest
from running import ROOT

import gridwalk

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(console|python|toml)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def in_a_shell(command):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    shell = {"env": {**os.environ, "PATH": path, "PYTHONUTF8": "1"}, "encoding": "utf-8"}
    return subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **shell).stdout


def printed_by(command, cli):
    """A gridwalk command that ends the line runs in this process, as starting Python would take longer than it does."""
    before, _, last = command.rpartition(" | ")
    words = list(shlex.shlex(last, punctuation_chars=True))
    if words[0] != "gridwalk" or {">", "<", ";", "&&"} & set(words) or "$" in last:
        return in_a_shell(command)
    given = printed_by(before, cli) if before else ""
    both = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True)
    with redirect_stdout(both), redirect_stderr(both):
        cli(*shlex.split(last)[1:], stdin=given)
    return both.buffer.getvalue().decode()


@pytest.mark.parametrize("page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.name)
def test_examples(page, tmp_path, cli):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    names = {}
    for language, block in BLOCK.findall(page.read_text()):
        if language == "python":
            exec(block, names)
        elif language == "toml":  # its first line is a comment with the file's name
            file = tmp_path / block.split()[1]
            file.write_text(block)
            gridwalk.load(file)
        else:
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
                pattern = ".*".join(map(re.escape, shown.split("...")))
                output = re.sub(r".*Graphillion, the extra 'count', is not installed\n", "", printed_by(command, cli))
                assert re.fullmatch(pattern, output, re.DOTALL), f"$ {command}\n{output}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_every_key_is_documented():
    page = (ROOT / "docs" / "puzzles.md").read_text()
    assert [key for key in gridwalk.Puzzle.model_fields if f"`{key}`" not in page] == []
