"""The package as it is installed elsewhere, and the direction of its imports."""

import ast
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from graphlib import TopologicalSorter

import pytest
from conftest import ROOT

LAYERS = [["models"], ["formats", "solver"], ["judge"], ["api"], ["commands"], ["cli"]]
FOLDERS = ["commands", "data", "judge", "models", "puzzle", "questions", "reading", "showing", "solver"]
SOURCES = [*ROOT.glob("*.py"), *(file for folder in FOLDERS for file in (ROOT / folder).rglob("*.py"))]


def imported_by(file):
    """Modules, and `package.name` for each name taken from a package. Imports that serve only mypy are left out."""
    nodes = [ast.parse(file.read_text())]
    for node in nodes:
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            nodes += ast.iter_child_nodes(node)


def file_of(name):
    """The file that a dotted name in Gridwalk comes from."""
    parts = name.split(".")[1:]
    stems = (ROOT.joinpath(*parts[:size]) for size in range(len(parts), -1, -1))
    return next(file for stem in stems for file in (stem.with_suffix(".py"), stem / "__init__.py") if file in SOURCES)


IMPORTS = {file: {file_of(name) for name in imported_by(file) if name.startswith("gridwalk")} for file in SOURCES}


def layer_of(file):
    """The readers of single keys are what `Puzzle` is declared with, so they count as models."""
    parts = file.relative_to(ROOT).parts
    home = "models" if parts[:2] == ("formats", "keys") else parts[0].removesuffix(".py")
    return next(((level, home) for level, layer in enumerate(LAYERS) if home in layer), None)


def test_imports_run_one_way():
    for file, others in IMPORTS.items():
        for other in others:
            if (mine := layer_of(file)) and (theirs := layer_of(other)):
                assert mine == theirs or theirs[0] < mine[0], (file, other)
        assert file.parent.name == "cpsat" or not any(name.startswith("ortools") for name in imported_by(file)), file


def test_no_import_circle():
    TopologicalSorter(IMPORTS).prepare()
    assert ROOT / "api.py" in IMPORTS[ROOT / "commands" / "solve.py"]


def test_the_board_knows_nothing_of_puzzles():
    inside = {file for file in SOURCES if file.parent.name == "board"}
    assert {other.name for file in inside for other in IMPORTS[file] - inside} <= {"errors.py", "grid.py", "limits.py"}


def call(*command, **options):
    ran = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    return ran.stdout


def test_the_sdist_holds_all_that_its_tests_need(tmp_path):
    shutil.copytree(ROOT, copy := tmp_path / "copy", ignore=shutil.ignore_patterns(".*", "__pycache__", "*.egg-info"))
    call(sys.executable, "-c", "from setuptools.build_meta import build_sdist; build_sdist('dist')", cwd=copy)
    with tarfile.open(next((copy / "dist").iterdir())) as sdist:
        held = {name.partition("/")[2] for name in sdist.getnames()}
    needed = [file for folder in ("tests", "docs", "examples", "data") for file in (copy / folder).rglob("*.*")]
    assert {str(file.relative_to(copy)) for file in needed} <= held


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_installed_outside_the_checkout(tmp_path, way):
    copy, site, work = tmp_path / "copy", tmp_path / "site", tmp_path / "work"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "*.egg-info", "build"))
    pip = [sys.executable, "-m", "pip"]
    offline = ["--no-deps", "--no-build-isolation", "--no-index"]
    if way == "wheel":
        call(*pip, "wheel", *offline, "--wheel-dir", tmp_path, copy)
        (source,) = tmp_path.glob("*.whl")
        shipped = {f"gridwalk/{file.relative_to(ROOT)}" for file in [*SOURCES, *(ROOT / "data").glob("*.*")]}
        assert {name for name in zipfile.ZipFile(source).namelist() if "dist-info" not in name} == {
            *shipped,
            "gridwalk/py.typed",
        }
    else:
        if not shutil.which("git"):
            pytest.skip("git is not installed")
        for step in (["init"], ["add", "."], ["-c", "user.name=test", "-c", "user.email=", "commit", "-m", "test"]):
            call("git", *step, cwd=copy)
        source = f"git+{copy.as_uri()}"
    call(*pip, "install", *offline, "--target", site, source)

    work.mkdir()
    for name in ("solver", "models"):
        (work / f"{name}.py").write_text("MINE = True")
    script = "import gridwalk, solver, models; print(gridwalk.__file__, solver.MINE and models.MINE)\n"
    script += "puzzle = gridwalk.load('sum-path'); print(gridwalk.solve(puzzle).sum, gridwalk.count(puzzle))"
    elsewhere = {"cwd": work, "env": {**os.environ, "PYTHONPATH": str(site)}}
    assert call(sys.executable, "-c", script, **elsewhere) == f"{site}/gridwalk/__init__.py True\n90 39\n"
    assert call(site / "bin" / "gridwalk", "solve", "uphill", **elsewhere) == "12\n"
