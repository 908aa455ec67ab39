"""NumPy takes a tenth of a second to load, and OR-Tools most of a second. Each waits until it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["Array", "cp_model", "cp_model_pb2", "numpy", "sat_parameters_pb2", "text_format"]


class _LazyModule:
    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, name: str) -> Any:
        value = getattr(import_module(self._name), name)
        setattr(self, name, value)
        return value


if TYPE_CHECKING:
    import numpy
    from google.protobuf import text_format
    from ortools.sat import cp_model_pb2, sat_parameters_pb2
    from ortools.sat.python import cp_model

    Array = numpy.typing.NDArray[Any]
else:
    numpy = _LazyModule("numpy")
    cp_model = _LazyModule("ortools.sat.python.cp_model")
    cp_model_pb2 = _LazyModule("ortools.sat.cp_model_pb2")
    sat_parameters_pb2 = _LazyModule("ortools.sat.sat_parameters_pb2")
    text_format = _LazyModule("google.protobuf.text_format")
    Array = Any
