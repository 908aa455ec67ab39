"""The examples in the README and the docs, run as a reader would."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import ROOT

import gridwalk

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(console|python|toml)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", [page for page in PAGES if BLOCK.search(page.read_text())], ids=lambda page: page.name)
def test_examples(page, tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    shell = {"cwd": tmp_path, "env": {**os.environ, "PATH": path, "PYTHONUTF8": "1"}, "encoding": "utf-8"}
    for language, block in BLOCK.findall(page.read_text()):
        if language == "python":
            exec(block, {})
        elif language == "toml":  # its first line is a comment with the file's name
            (file := tmp_path / block.split()[1]).write_text(block)
            gridwalk.load(file)
        else:
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
                ran = subprocess.run(command, shell=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **shell)
                pattern = ".*".join(map(re.escape, shown.split("...")))
                output = re.sub(r".*Graphillion, the extra 'count', is not installed\n", "", ran.stdout)
                assert re.fullmatch(pattern, output, re.DOTALL), f"$ {command}\n{ran.stdout}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_key_is_documented():
    page = (ROOT / "docs" / "puzzles.md").read_text()
    assert [key for key in gridwalk.Puzzle.model_fields if f"`{key}`" not in page] == []
