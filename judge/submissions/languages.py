"""How a source file of each language is built and run, with the flags that contests use."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from gridwalk.models.basics.errors import InputError

CommandLine = list[str]

_BINARY = "./solver"
_CPP_STANDARDS = ["gnu++26", "gnu++23", "gnu++20", "gnu++17", "gnu++14", "gnu++11"]
_JAVA_TEXT = re.compile(rb'''""".*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|//[^\n]*|/\*.*?\*/''', re.DOTALL)
"""Literals and comments, whose braces open no class."""
_JAVA_MAIN = b"([Ljava/lang/String;)V"


@dataclass(frozen=True)
class Recipe:
    """Commands for a folder of their own. The source's path is absolute, so no name can pass for a flag."""

    build: list[CommandLine]
    run: Callable[[Path], CommandLine]
    """Is given the folder, after the build."""
    sanitizing: CommandLine | None = None
    """A build in which a bad access or undefined behaviour stops the program and says where."""
    checks: tuple[CommandLine, ...] = ()
    """Of the syntax, where no compiler sees it."""
    standard: str = ""
    older: "Recipe | None" = None
    """What to try if this build fails: the same under an older standard."""


def _tool(variable: str, default: str) -> CommandLine:
    name, *flags = _words(variable) or [default]
    if (found := shutil.which(name)) is None:
        raise InputError(f"this file needs {name}, which was not found; install it, or name another in {variable}")
    return [os.path.abspath(found) if os.sep in name else name, *flags]


def _words(variable: str) -> CommandLine:
    try:
        return shlex.split(os.environ.get(variable, ""))
    except ValueError as error:
        raise InputError(f"the variable {variable} cannot be read: {error}") from None


def _c_family(compiler: CommandLine, flags: CommandLine, source: Path) -> Recipe:
    build = [
        *compiler[:1],
        "-O2",
        "-DONLINE_JUDGE",
        *flags[:1],
        *compiler[1:],
        "-o",
        _BINARY,
        str(source),
        "-lm",
        *flags[1:],
    ]
    checks = ["-O0", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
    return Recipe([build], lambda _: [_BINARY], sanitizing=build + checks)


def _c(source: Path) -> Recipe:
    return _c_family(_tool("CC", "gcc"), ["-std=gnu17", *_words("CFLAGS")], source)


def _cpp(source: Path) -> Recipe:
    """Under the newest standard that the compiler has. An old program may need an older one, as for a global `data`."""
    compiler = _tool("CXX", "g++")
    flags = _words("CXXFLAGS")
    recipe = None
    newest = next((index for index, standard in enumerate(_CPP_STANDARDS) if _knows(compiler, standard)), -1)
    is_chosen = any(word.startswith("-std=") for word in (*compiler, *flags))
    standards = _CPP_STANDARDS[-1:] if is_chosen else _CPP_STANDARDS[newest:]
    for standard in reversed(standards):
        recipe = replace(_c_family(compiler, [f"-std={standard}", *flags], source), standard=standard, older=recipe)
    assert recipe
    return recipe


def _knows(compiler: CommandLine, standard: str) -> bool:
    asked = [*compiler, f"-std={standard}", "-E", "-x", "c++", os.devnull]
    return subprocess.run(asked, stdin=subprocess.DEVNULL, capture_output=True).returncode == 0


def _rust(source: Path) -> Recipe:
    flags = ["-O", "--edition", "2021", "--crate-name", "solver", *_words("RUSTFLAGS")]
    return Recipe([[*_tool("RUSTC", "rustc"), *flags, "-o", _BINARY, str(source)]], lambda _: [_BINARY])


def _go(source: Path) -> Recipe:
    """Go passes over files with names such as `_a.go` or `a_test.go`, so it gets a copy."""
    build = [["cp", str(source), "main.go"], [*_tool("GO", "go"), "build", "-o", _BINARY, "main.go"]]
    return Recipe(build, lambda _: [_BINARY])


def _java(source: Path) -> Recipe:
    """A public class must be in a file of its own name, whatever the submitted file was called."""
    code = _JAVA_TEXT.sub(b"", source.read_bytes())
    classes = re.finditer(rb"\bpublic\s+(?:(?:final|abstract)\s+)?class\s+(\w+)", code)
    outermost = [
        found[1] for found in classes if code.count(b"{", 0, found.start()) <= code.count(b"}", 0, found.start())
    ]
    name = outermost[0].decode() if outermost else "Main"
    java = _tool("JAVA", "java")
    javac = [*_tool("JAVAC", "javac"), "-encoding", "UTF-8", "-d", ".", f"{name}.java"]

    def run(folder: Path) -> CommandLine:
        compiled = {file: file.read_bytes() for file in folder.rglob("*.class")}
        mains = [file for file, data in compiled.items() if _JAVA_MAIN in data and b"main" in data]
        main = min(mains, key=lambda file: (file.stem != name, "$" in file.stem, file), default=folder / name)
        return [*java, "-DONLINE_JUDGE=true", "-cp", ".", ".".join(main.relative_to(folder).with_suffix("").parts)]

    return Recipe([["cp", str(source), f"{name}.java"], javac], run)


def _python(source: Path) -> Recipe:
    python = [*_tool("PYTHON", sys.executable), "-B"]
    check = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
    return _interpreted([*python, "-c", check], python, source)


def _javascript(source: Path) -> Recipe:
    node = _tool("NODE", "node")
    return _interpreted([*node, "--check"], [*node, "--stack-size=65500"], source)


def _interpreted(check: CommandLine, run: CommandLine, source: Path) -> Recipe:
    """It runs as a lone copy under a plain name, so that neither a neighbour nor its own name can hide a module."""
    copy = f"solution{source.suffix.lower()}"
    return Recipe([["cp", str(source), copy]], lambda _: [*run, copy], checks=([*check, str(source)],))


LANGUAGES: dict[str, Callable[[Path], Recipe]] = {
    ".c": _c,
    **dict.fromkeys([".cpp", ".cc", ".cxx", ".c++", ".C"], _cpp),
    ".java": _java,
    ".py": _python,
    ".rs": _rust,
    ".go": _go,
    **dict.fromkeys([".js", ".mjs", ".cjs"], _javascript),
}
