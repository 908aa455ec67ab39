"""The package as it is installed elsewhere, and the direction of its imports."""

import ast
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from graphlib import TopologicalSorter
from pathlib import Path

import pytest
from running import ROOT

MAY_IMPORT = {
    "models": set(),
    "puzzle": {"models"},
    "solver": {"models"},
    "reading": {"models", "puzzle"},
    "showing": {"models", "puzzle"},
    "questions": {"models", "puzzle", "solver"},
    "judge": {"models", "puzzle", "solver", "reading", "showing", "questions"},
    "commands": {"models", "puzzle", "solver", "reading", "showing", "questions", "judge"},
}
FOLDERS = ["commands", "data", "judge", "models", "puzzle", "questions", "reading", "showing", "solver"]
SOURCES = [*ROOT.glob("*.py"), *(file for folder in FOLDERS for file in (ROOT / folder).rglob("*.py"))]


def imported_by(file):
    """Modules, and `package.name` for each name taken from a package. Imports that serve only mypy count too."""
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def file_of(name):
    """The file that a dotted name in Gridwalk comes from."""
    parts = name.split(".")[1:]
    stems = (ROOT.joinpath(*parts[:size]) for size in range(len(parts), -1, -1))
    return next(file for stem in stems for file in (stem.with_suffix(".py"), stem / "__init__.py") if file in SOURCES)


IMPORTS = {file: {file_of(name) for name in imported_by(file) if name.startswith("gridwalk")} for file in SOURCES}


PAIRS = [(file.relative_to(ROOT), other.relative_to(ROOT)) for file, others in IMPORTS.items() for other in others]


def test_a_puzzle_passes_through_each_folder_once():
    for file, other in PAIRS:
        mine, theirs = file.parts[0], other.parts[0]
        if mine in MAY_IMPORT and theirs != "__init__.py":
            assert theirs in {mine, *MAY_IMPORT[mine]}, (file, other)


def test_no_folders_import_each_other_at_any_depth():
    order = TopologicalSorter()
    for file, other in PAIRS:
        if file.parent != other.parent and other != Path("__init__.py"):
            order.add(file.parent, other.parent)
            # Where their ways part, each stands for the whole of its folder.
            shared = len(Path(os.path.commonpath([file, other])).parts)
            if min(len(file.parts), len(other.parts)) > shared + 1:
                order.add(("all of", file.parts[: shared + 1]), ("all of", other.parts[: shared + 1]))
    order.prepare()


def test_only_their_list_knows_the_shortcuts():
    importers = {file for file, other in PAIRS if "shortcuts" in other.parts and "shortcuts" not in file.parts}
    assert importers == {Path("solver/registry.py")}


def test_the_judge_asks_questions_and_no_engine():
    """It reads the state graph only to play the searches that contestants get wrong."""
    used = {other for file, other in PAIRS if file.parts[0] == "judge" and other.parts[0] == "solver"}
    assert {other for other in used if other.parent.name != "control"} == {Path("solver/search/state_graph.py")}


def test_no_test_imports_another():
    for file in (ROOT / "tests").rglob("*.py"):
        assert not any(name.startswith(("test_", "conftest")) for name in imported_by(file)), file


def test_one_file_imports_or_tools():
    importers = [file.name for file in SOURCES if any(name.startswith("ortools") for name in imported_by(file))]
    assert importers == ["lazy.py"]


def test_the_search_answers_matrices_without_numpy():
    script = "import sys; from gridwalk.commands.app import run; run(sys.argv[1:]); print('numpy' in sys.modules)"
    printed = call(sys.executable, "-c", script, "solve", "matrix-test", "--engine", "search", "--workers", 1)
    assert printed == (ROOT / "data" / "matrix-test.out").read_text() + "False\n"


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
