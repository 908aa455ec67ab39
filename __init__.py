"""Gridwalk: an exact solver for path puzzles on grids.

The names here are the whole public API. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gridwalk.api import (
        build_model,
        check,
        check_solver,
        count,
        draw,
        hint,
        load,
        make,
        pareto,
        paths,
        sheet,
        solve,
        unique,
    )
    from gridwalk.models.basics.errors import EngineFault, InputError, LimitReached
    from gridwalk.models.custom import CustomObjective, CustomRule
    from gridwalk.models.result import Result, Verdict
    from gridwalk.models.variables import Variables
    from gridwalk.puzzle.puzzle import Puzzle

__version__ = "0.1.0"
__all__ = [
    "CustomObjective",
    "CustomRule",
    "EngineFault",
    "InputError",
    "LimitReached",
    "Puzzle",
    "Result",
    "Variables",
    "Verdict",
    "build_model",
    "check",
    "check_solver",
    "count",
    "draw",
    "hint",
    "load",
    "make",
    "pareto",
    "paths",
    "sheet",
    "solve",
    "unique",
]

_HOMES = ("models.basics.errors", "puzzle.puzzle", "models.result", "models.variables", "models.custom", "api")


def __getattr__(name: str) -> object:
    """Names load on first use, so that the command line can take charge of Ctrl-C before any slow import."""
    if name in __all__:
        for home in _HOMES:
            if hasattr(module := import_module(f"gridwalk.{home}"), name):
                return getattr(module, name)
    raise AttributeError(f"module 'gridwalk' has no attribute '{name}'")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
