"""The user's own CP-SAT parameters."""

import re
from collections.abc import Mapping

from gridwalk.models.basics.errors import InputError, quoted, short, suggestion
from gridwalk.models.basics.lazy import cp_model, sat_parameters_pb2, text_format
from gridwalk.solver.control.budget import Budget
from gridwalk.solver.cpsat.run import NOT_IN_A_LISTING, new_solver, without_presolve

_TRYING_SECONDS = 5.0
_REFUSED = {
    "it would let an unproved answer pass for a proved one": re.compile(
        ".*_gap_limit|stop_after_.*|fix_variables_to_their_hinted_value|use_(lns|ls)_only|debug_.*|.*shared_tree.*"
        "|use_objective_shaving_search|variables_shaving_level|use_exact_lp_reason"
    ),
    "Gridwalk sets it; use the time limit": re.compile("max_(.*time.*|number_of_conflicts|num_deterministic_batches)"),
    "it would abort CP-SAT, which writes such proofs only for pure SAT": re.compile(".*_drat_.*"),
    "Gridwalk sets it; use --workers or num_workers": re.compile("num_search_workers"),
    "Gridwalk sets it": re.compile(
        "enumerate_all_solutions|catch_sigint_signal|log_to_stdout|(extra_)?subsolver_params"
    ),
}


def parameters_as_text(parameters: Mapping[str, object] | None) -> str:
    """The parameters in CP-SAT's own text form. Raises `InputError` for one that is unknown, ill-typed or unsafe."""
    if not parameters:
        return ""
    if not isinstance(parameters, Mapping):
        raise InputError(f"parameters are a mapping of names to values, not {quoted(parameters)}")
    named = {str(name).strip().lower().replace("-", "_"): value for name, value in parameters.items()}
    text = "\n".join(_line(name, value) for name, value in named.items())
    _try_out(text, ", ".join(named))
    return text


def refuse_in_a_listing(text: str) -> None:
    for name in NOT_IN_A_LISTING:
        if re.search(f"^{name}: (?!false)", text, re.MULTILINE):
            raise InputError(f"the parameter {name} is refused: CP-SAT cannot list paths with it")


def _try_out(text: str, names: str) -> None:
    """Some choices of subsolvers leave none that can prove anything, and the rounds would then never end."""
    model = cp_model.CpModel()
    solver = new_solver(Budget(parameters=text), lp=True)
    model.add_exactly_one(model.new_bool_var("") for _ in range(2))
    solver.parameters.max_time_in_seconds = _TRYING_SECONDS
    solver.parameters.log_search_progress = False
    without_presolve(solver)
    if (status := solver.solve(model)) != cp_model.OPTIMAL:
        cause = short(solver.solution_info()) if status == cp_model.MODEL_INVALID else "it then solves nothing"
        raise InputError(f"CP-SAT refuses these parameters, {names}: {cause}")


def _line(name: str, value: object) -> str:
    fields = sat_parameters_pb2.SatParameters.DESCRIPTOR.fields_by_name
    if name not in fields:
        hint = suggestion(name, fields)
        raise InputError(f"CP-SAT has no parameter {quoted(name)}" + (f"; {hint}" if hint.endswith("?") else ""))
    for why, names in _REFUSED.items():
        if names.fullmatch(name):
            raise InputError(f"the parameter {name} is refused: {why}")
    field = fields[name]
    written = str(getattr(value, "name", value)).strip()
    if field.type == field.TYPE_STRING:
        written = ascii(list(value) if isinstance(value, list | tuple) else written)
    elif field.enum_type:
        written = written.upper()
    try:
        parsed = text_format.Parse(f"{name}: {written}", sat_parameters_pb2.SatParameters())
    except text_format.ParseError:
        parsed = sat_parameters_pb2.SatParameters()
    if [each.name for each, _ in parsed.ListFields()] != [name]:
        kinds = {field.TYPE_BOOL: "true or false", field.TYPE_DOUBLE: "a number", field.TYPE_STRING: "text"}
        kind = " or ".join(field.enum_type.values_by_name) if field.enum_type else kinds.get(field.type, "an integer")
        raise InputError(f"the parameter {name} takes {kind}, not {quoted(value)}")
    return str(text_format.MessageToString(parsed))
