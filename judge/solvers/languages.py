"""How a source file of each language is built and run, with the flags that contests use."""

import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from gridwalk.models.errors import InputError

Command = list[str]

_BINARY = "./solver"
_JAVA_MAIN = b"([Ljava/lang/String;)V"


@dataclass(frozen=True)
class Recipe:
    """Commands for a folder of their own. The source's path is absolute, so no name can pass for a flag."""

    build: list[Command]
    run: Callable[[Path], Command]
    """Is given the folder, after the build."""
    is_interpreted: bool = False
    """Its build only checks the syntax."""
    sanitizing: Command | None = None
    """A build in which a bad access or undefined behaviour stops the program and says where."""


def _tool(variable: str, default: str) -> Command:
    name, *flags = _words(variable) or [default]
    if (found := shutil.which(name)) is None:
        raise InputError(f"this file needs {name}, which was not found; install it, or name another in {variable}")
    return [os.path.abspath(found) if os.sep in name else name, *flags]


def _words(variable: str) -> Command:
    try:
        return shlex.split(os.environ.get(variable, ""))
    except ValueError as error:
        raise InputError(f"the variable {variable} cannot be read: {error}") from None


def _c_family(compiler: Command, flags: Command, source: Path) -> Recipe:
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
    return _c_family(_tool("CXX", "g++"), ["-std=gnu++20", *_words("CXXFLAGS")], source)


def _rust(source: Path) -> Recipe:
    flags = ["-O", "--edition", "2021", "--crate-name", "solver", *_words("RUSTFLAGS")]
    return Recipe([[*_tool("RUSTC", "rustc"), *flags, "-o", _BINARY, str(source)]], lambda _: [_BINARY])


def _go(source: Path) -> Recipe:
    """Go passes over files with names such as `_a.go` or `a_test.go`, so it gets a copy."""
    build = [["cp", str(source), "main.go"], [*_tool("GO", "go"), "build", "-o", _BINARY, "main.go"]]
    return Recipe(build, lambda _: [_BINARY])


def _java(source: Path) -> Recipe:
    """A public class must be in a file of its own name, whatever the submitted file was called."""
    code = re.sub(rb'"(?:[^"\\\n]|\\.)*"|//[^\n]*|/\*.*?\*/', b"", source.read_bytes(), flags=re.DOTALL)
    classes = re.finditer(rb"\bpublic\s+(?:(?:final|abstract)\s+)?class\s+(\w+)", code)
    outermost = [
        found[1] for found in classes if code.count(b"{", 0, found.start()) <= code.count(b"}", 0, found.start())
    ]
    name, java = outermost[0].decode() if outermost else "Main", _tool("JAVA", "java")
    javac = [*_tool("JAVAC", "javac"), "-encoding", "UTF-8", "-d", ".", f"{name}.java"]

    def run(folder: Path) -> Command:
        mains = [
            file for file in folder.rglob("*.class") if _JAVA_MAIN in (data := file.read_bytes()) and b"main" in data
        ]
        main = min(mains, key=lambda file: (file.stem != name, "$" in file.stem, file), default=folder / name)
        return [*java, "-DONLINE_JUDGE=true", "-cp", ".", ".".join(main.relative_to(folder).with_suffix("").parts)]

    return Recipe([["cp", str(source), f"{name}.java"], javac], run)


def _python(source: Path) -> Recipe:
    python = [*_tool("PYTHON", sys.executable), "-B"]
    check = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')"
    return Recipe([[*python, "-c", check, str(source)]], lambda _: [*python, str(source)], is_interpreted=True)


def _javascript(source: Path) -> Recipe:
    node = _tool("NODE", "node")
    run = [*node, "--stack-size=65500", str(source)]
    return Recipe([[*node, "--check", str(source)]], lambda _: run, is_interpreted=True)


LANGUAGES: dict[str, Callable[[Path], Recipe]] = {
    ".c": _c,
    **dict.fromkeys([".cpp", ".cc", ".cxx", ".c++", ".C"], _cpp),
    ".java": _java,
    ".py": _python,
    ".rs": _rust,
    ".go": _go,
    **dict.fromkeys([".js", ".mjs", ".cjs"], _javascript),
}
