"""The package as it is installed elsewhere, and the direction of its imports."""

import ast
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile

import pytest
from conftest import ROOT

LAYERS = [["models"], ["formats", "solver"], ["judge"], ["api"], ["commands"], ["cli"]]
FOLDERS = ["commands", "data", "formats", "judge", "models", "solver"]
SOURCES = [*ROOT.glob("*.py"), *(file for folder in FOLDERS for file in (ROOT / folder).rglob("*.py"))]


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def test_imports_run_one_way():
    level = {part: index for index, layer in enumerate(LAYERS) for part in layer}
    for file in SOURCES:
        home = file.relative_to(ROOT).parts[0].removesuffix(".py")
        for module in imported_by(file):
            package, _, rest = module.partition(".")
            if package == "gridwalk" and home in level and (other := rest.partition(".")[0]) not in ("", home):
                assert level[other] < level[home], (file, module)
            assert package != "ortools" or file.parent.name == "cpsat", file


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
