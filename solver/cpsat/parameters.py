"""The user's own CP-SAT parameters."""

import re
from collections.abc import Mapping

from google.protobuf import text_format
from ortools.sat.python.cp_model import MODEL_INVALID, CpModel, CpSolver
from ortools.sat.sat_parameters_pb2 import SatParameters

from gridwalk.models.errors import InputError, quoted, short, suggestion

_REFUSED = {
    "it would let an unproved answer pass for a proved one": re.compile(
        ".*_gap_limit|stop_after_.*|fix_variables_to_their_hinted_value|use_(lns|ls)_only|debug_.*|.*shared_tree.*"
    ),
    "Gridwalk sets it; use the time limit": re.compile("max_(.*time.*|number_of_conflicts|num_deterministic_batches)"),
    "Gridwalk sets it": re.compile(
        "enumerate_all_solutions|catch_sigint_signal|log_to_stdout|(extra_)?subsolver_params"
    ),
}


def as_text(parameters: Mapping[str, object]) -> str:
    """The parameters in CP-SAT's own text form. Raises `InputError` for one that is unknown, ill-typed or unsafe."""
    if not isinstance(parameters, Mapping):
        raise InputError(f"parameters are a mapping of names to values, not {quoted(parameters)}")
    lines = [_line(str(name).strip().lower().replace("-", "_"), value) for name, value in parameters.items()]
    solver = CpSolver()
    solver.parameters.merge_text_format(text := "\n".join(lines))
    solver.parameters.log_search_progress = False
    if solver.solve(CpModel()) == MODEL_INVALID:
        raise InputError(f"CP-SAT refuses these parameters: {short(solver.solution_info())}")
    return text


def _line(name: str, value: object) -> str:
    fields = SatParameters.DESCRIPTOR.fields_by_name
    if name not in fields:
        hint = suggestion(name, fields)
        raise InputError(f"CP-SAT has no parameter {quoted(name)}" + (f"; {hint}" if hint.endswith("?") else ""))
    for why, names in _REFUSED.items():
        if names.fullmatch(name):
            raise InputError(f"the parameter {name} is refused: {why}")
    field, written = fields[name], str(getattr(value, "name", value)).strip()
    if field.type == field.TYPE_STRING:
        written = ascii(list(value) if isinstance(value, list | tuple) else written)
    elif field.enum_type:
        written = written.upper()
    try:
        parsed = text_format.Parse(f"{name}: {written}", SatParameters())
    except text_format.ParseError:
        parsed = SatParameters()
    if [each.name for each, _ in parsed.ListFields()] != [name]:
        kinds = {field.TYPE_BOOL: "true or false", field.TYPE_DOUBLE: "a number", field.TYPE_STRING: "text"}
        kind = " or ".join(field.enum_type.values_by_name) if field.enum_type else kinds.get(field.type, "an integer")
        raise InputError(f"the parameter {name} takes {kind}, not {quoted(value)}")
    return str(text_format.MessageToString(parsed))
