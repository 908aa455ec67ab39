"""`model`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Option

from gridwalk.commands import console
from gridwalk.commands.console import Exit
from gridwalk.commands.options import File, Json, Limits, PuzzleFlags
from gridwalk.models.basics.errors import InputError
from gridwalk.questions.export import Part, stage_model
from gridwalk.questions.minizinc import translated
from gridwalk.showing.saving import MINIZINC, MODEL, require_writable, write_whole

_ENDINGS = ("", ".txt", ".pbtxt", ".txtpb", ".textproto", ".prototxt")


def model(
    file: File,
    flags: PuzzleFlags,
    limits: Limits,
    out: Annotated[
        str | None, Option(metavar="FILE", help="Save it: .mzn as MiniZinc, .pb.txt as a CpModelProto.")
    ] = None,
    stage: Annotated[int, Option(min=1, metavar="N", help="Which stage. Those before it are solved first.")] = 1,
    json: Json = False,
) -> Exit:
    """Print the variables and constraints that each rule adds to the plain CP-SAT model.

    \b
    gridwalk model sum-path
    gridwalk model matrix-example --out first.pb.txt
    gridwalk model toll-road --out toll-road.mzn
    """
    ending = Path(out or "").suffix
    is_minizinc = ending.lower() == ".mzn"
    if out is not None:
        require_writable(Path(out), MINIZINC if is_minizinc else MODEL)
        if not is_minizinc and ending.lower() not in _ENDINGS:
            raise InputError(f"{out}: a model is no {ending} file; end it in .mzn for MiniZinc, or .pb.txt for CP-SAT")
    source = flags.read(file)
    puzzle = next(source.puzzles(), None)
    if puzzle is None:
        raise InputError(f"{source.text.name} holds no puzzle")
    if source.count > 1:
        console.note(f"this is the model of the first of {source.count} puzzles")
    exported = stage_model(puzzle, (), stage, limits.budget())
    circuit = exported.model
    parts = list(exported.parts)
    if not exported.is_alone:
        console.note(f"this is stage {stage} of several; --stage N gives another")
    if out is not None and is_minizinc:
        write_whole(Path(out), translated(puzzle, exported), MINIZINC)
    elif out is not None:
        write_whole(Path(out), str(circuit.cp.proto), MODEL)
    if json:
        for part in parts:
            console.out_json(asdict(part))
    else:
        parts.append(Part("total", sum(p.variables for p in parts), sum(p.constraints for p in parts)))
        rows = [[part.name, str(part.variables), str(part.constraints)] for part in parts]
        console.show(console.table([["part", "variables", "constraints"], *rows]))
    return Exit.ANSWERED
