"""Gridwalk: an exact solver for path puzzles on grids.

The names in `__all__` are the whole public API. Every submodule is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from gridwalk.api import *  # noqa: F403

__version__ = "0.3.0"


def __getattr__(name: str) -> object:
    """Names load on first use, so that the command line can take charge of Ctrl-C before any slow import."""
    if name == "__all__" or not name.startswith("_"):
        api = import_module("gridwalk.api")
        if name == "__all__" or name in api.__all__:
            return getattr(api, name)
    raise AttributeError(f"module 'gridwalk' has no attribute '{name}'")


def __dir__() -> list[str]:
    return [*import_module("gridwalk.api").__all__, "__version__"]
