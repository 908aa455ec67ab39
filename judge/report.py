"""How a judging ended, as fields and in words."""

import shlex
from collections.abc import Sequence
from typing import Any

from gridwalk.judge.judging import Judge
from gridwalk.judge.submissions.solver import Trial
from gridwalk.models.basics.errors import plural, short
from gridwalk.models.result import Report
from gridwalk.puzzle.exchange.table import Case
from gridwalk.showing.safe_text import printable

_MOST_LINES_SHOWN = 40
_MOST_OUTPUT_KEPT = 2**16
_WORK_TO_SHOW = 2_000_000


def _report(lines: Sequence[str], fields: dict[str, Any]) -> Report:
    report = Report(printable("\n".join(lines)))
    vars(report).update(fields)
    return report


def failed_build(reason: str, errors: str, seed: int) -> Report:
    fields = {"verdict": "CE", "reason": reason, "stderr": errors, "seed": seed, "cases": 0}
    return _report([f"CE: {reason}", *(_block("the compiler says", errors) if errors else [])], fields)


def report_on(judge: Judge, failure: Trial | None, seed: int, saved: str | None = None) -> Report:
    """`saved` is the file in which the failing input is kept."""
    passed, with_path = judge.tally.passed, judge.tally.with_path
    tally = {"seed": seed, "cases": passed, "with_path": with_path, "without_path": passed - with_path}
    if failure is None:
        return _on_a_pass(judge, tally)
    problem = judge.problem
    marked = failure.marked
    text = judge.problem.inputs.write(failure.cases)
    is_short = text.count("\n") <= _MOST_LINES_SHOWN
    replay = judge.solver.replay(f"printf '%s\\n' {shlex.join(text.splitlines())}" if is_short else "", saved)
    fields: dict[str, Any] = {
        "verdict": failure.code,
        "reason": marked.verdict.reason + (_last_words(failure.run.excerpt) if failure.code == "RE" else ""),
        "input": text,
        "expected": expected_in(judge, failure),
        "got": failure.run.output[:_MOST_OUTPUT_KEPT],
        "cause": marked.cause,
        "stderr": failure.run.excerpt,
        "replay": replay if is_short or saved else None,
        "repeats": failure.repeats,
        **({"saved": saved} if saved else {}),
        "stage": failure.job.stage,
        **tally,
    }
    lines = [f"{failure.code}: {fields['reason']}"]
    if marked.cause:
        lines.append(f"likely cause: {marked.cause}")
    lines.append(f"found in {failure.job.stage}, after {plural(passed, 'right case')} (seed {seed})")
    if failure.repeats:
        lines += [
            *_block("input", text),
            *_block("expected", fields["expected"] or "(not known, as it would take too long)"),
            *_block("got", fields["got"] or "(nothing)"),
        ]
        if failure.code == "WA":
            lines += problem.referee.drawing(failure.case, marked.got)
    if fields["stderr"]:
        lines += _block("its standard error", fields["stderr"])
    if failure.repeats and replay:
        lines.append(f"replay: {fields['replay'] or 'the input is long; keep it with --save DIR'}")
    return _report(lines, fields)


def expected_in(judge: Judge, failure: Trial) -> str | None:
    """A crash or a limit is a failure even where the right output is not known."""
    problem = judge.problem
    is_known = failure.job.is_checked or all(problem.referee.is_quick(case, _WORK_TO_SHOW) for case in failure.cases)
    return problem.expected(failure.cases) if is_known else None


def _on_a_pass(judge: Judge, counts: dict[str, int]) -> Report:
    tally, untested = judge.tally, judge.tally.untested
    verdict = "AC"
    sizes = [tally.least or tally.most, tally.most]
    reason = f"right on all {tally.passed:,} cases: {tally.with_path:,} with a path, {counts['without_path']:,} without"
    if tally.sameness:
        verdict = "UNDECIDED"
        reason = f"nothing failed, but {tally.sameness}; try other --size or --values"
    span = " to ".join(dict.fromkeys(f"{rows}x{columns}" for rows, columns in sizes))
    lines = [f"{verdict}: {reason}; sizes {span} (seed {counts['seed']})"]
    stopped = judge.stopped_by and f"{judge.stopped_by.code} on {_size_of(judge.stopped_by.case)}"
    if stopped:
        lines[0] += f"; but {stopped}, which is larger than the file's"
        lines.append("if your contest goes so far, give --size")
    slowest = None
    memory = round(tally.peak_bytes / 2**20, 1) or None
    if tally.slowest:
        largest = max(tally.slowest.cases, key=lambda case: case.area)
        slowest = {"seconds": round(tally.slowest.run.cpu_seconds, 3), "size": largest[:2]}
        peak = f"; the peak of memory was {memory:g} MB" if memory else ""
        lines.append(f"the slowest run took {slowest['seconds']:g} s, on {_size_of(largest)}{peak}")
    if tally.unchecked:
        only = "run only for time, memory and crashes, as the answers would take too long"
        lines.append(f"{plural(tally.unchecked, 'large case was', 'large cases were')} {only}")
    if untested:
        lines.append(f"no case would have shown: {'; '.join(untested)}")
    fields = {"verdict": verdict, "reason": reason, "sizes": sizes, "untested": untested, "stopped": stopped}
    return _report(lines, fields | {"slowest": slowest, "memory": memory, "unchecked": tally.unchecked} | counts)


def _size_of(case: Case) -> str:
    return f"{case.rows}x{case.columns}"


def _last_words(errors: str) -> str:
    lines = errors.strip().split("\n")
    last = next((line for line in lines if line.startswith("Exception in thread")), lines[-1])
    return f", after writing: {short(last, 200)}" if last else ""


def _block(heading: str, text: str) -> list[str]:
    lines = text.split("\n", _MOST_LINES_SHOWN)
    more = ["..."] if lines[_MOST_LINES_SHOWN:] and lines[-1] else []
    shown = [short(line, 500) for line in lines[:_MOST_LINES_SHOWN]] + more
    return [f"{heading}:", *("  " + line for line in "\n".join(shown).rstrip("\n").split("\n"))]
