"""Is an answer to one puzzle right, and if not, what is wrong with it?"""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache

from gridwalk.judge.referees.values import same_integer, same_ratio, value_pattern
from gridwalk.models.basics.errors import EngineFault, LimitReached, plural, quoted, short
from gridwalk.models.basics.grid import BLOCKED, OPEN
from gridwalk.models.board import Board, Path
from gridwalk.models.measures.ratio import Ratio
from gridwalk.models.number.measure import DIGITS, as_integer
from gridwalk.models.number.remainder import NumberRemainder
from gridwalk.models.result import Verdict, placed
from gridwalk.models.task import Task
from gridwalk.questions import oracle
from gridwalk.questions.question import Question
from gridwalk.reading.paths.one_path import OffTheGrid, Unreadable, as_read, grid_of_words
from gridwalk.reading.paths.several_paths import readings, symbols_in
from gridwalk.showing.answers import NO_PATH
from gridwalk.showing.paths import write_line
from gridwalk.solver.control.budget import Budget

ACCEPTED = Verdict(verdict="AC")

_EXPLAINING_SECONDS = 5.0
_MOST_NAMED = 5


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    better: Path | None = None
    """A right path to draw beside a wrong answer."""


def wrong(reason: str) -> Verdict:
    return Verdict(verdict="WA", reason=reason)


def malformed(reason: str) -> Verdict:
    return Verdict(verdict="PE", reason=reason)


def wrong_line_count(cases: int, lines: int) -> Verdict:
    return malformed(f"expected {plural(cases, 'line')}, one for each case, but the output has {lines}")


def answer_lines(output: str) -> list[str]:
    """Spaces around an answer, and blank lines at the end, do not matter."""
    return [line.strip() for line in output.rstrip().split("\n")] if output.strip() else []


def value_line(task: Task, path: Path | None) -> str:
    return NO_PATH if path is None else str(task.objectives[0].shown(task.board, path))


def check_output(question: Question, output: str, every: bool = False, optimal: bool = False) -> Finding:
    question.require_an_end()
    task, budget = question.task, question.budget
    return check_every_path(task, output, budget, optimal) if every else check_puzzle(task, output, budget)


def check_puzzle(task: Task, output: str, budget: Budget) -> Finding:
    """The output is the best value, a best path in any of its forms, or `none`."""
    lines = answer_lines(output)
    if grid_of_words(task.board, output) or (lines and task.board.pairs):
        lines = ["\n".join(lines)]
    if len(lines) != 1:
        hint = "; to check a list of every path, use --all" if lines else ""
        return Finding(malformed(f"expected 1 line, but the output has {len(lines)}{hint}"))
    (line,) = lines
    optimum = cache(lambda: oracle.best_by_default(task, budget))
    is_a_value = bool(task.objectives and re.fullmatch(value_pattern(task.objectives, task.board.base), line))
    if is_a_value and set(line.upper()) <= set("UDLR"):  # in a high base, moves are digits too
        is_a_value = line.upper() == value_line(task, optimum())
    if line.lower() == NO_PATH or is_a_value:
        best = optimum()
        if task.objectives:
            verdict = check_value(task, value_line(task, best), line, budget)
        else:
            verdict = wrong("there is a path") if best else check_word(NO_PATH, line)
        return Finding(verdict, None if verdict.ok else best)

    def is_best(path: Path) -> bool:
        return not task.objectives or task.scores(path) >= task.scores(optimum() or path)

    path = _legal_path(task, line, is_best)
    if isinstance(path, Verdict):
        return Finding(path)
    return check_is_best(task, path, optimum()) if task.objectives else Finding(ACCEPTED)


def split_answers(output: str, board: Board) -> list[str]:
    """An answer is a line, or a grid between blank lines."""
    blocks = [block.strip() for block in re.split(r"\n\s*\n", output.strip())]
    has_grids = any(_is_a_grid(block, board) for block in blocks if block)
    return blocks if has_grids else answer_lines(output)


def _is_a_grid(block: str, board: Board) -> bool:
    if board.pairs:
        with suppress(Unreadable):
            return symbols_in(board, block) is not None
        return True
    steps = [word for word in block.split() if word not in (OPEN, BLOCKED)]
    return block.count("\n") == board.rows - 1 and sorted(steps) == sorted(map(str, range(1, len(steps) + 1)))


def check_word(expected: str, got: str) -> Verdict:
    return ACCEPTED if got == expected else wrong(f"{quoted(got)} should be {quoted(expected)}")


def check_value(task: Task, expected: str, got: str, budget: Budget, contest: bool = False) -> Verdict:
    """Judges the first objective's value. `expected` is as `value_line` writes it."""
    if got == expected:
        return ACCEPTED
    if got.lower() == NO_PATH:
        return check_word(NO_PATH, got) if expected == NO_PATH else wrong(f"there is a path, worth {short(expected)}")
    if expected == NO_PATH:
        return wrong(f"there is no path, so {short(got)} should be none")
    if task.objectives[0].measure.is_spelled:
        return _check_number(task, expected, got.upper(), budget, contest)
    is_same = same_ratio if isinstance(task.objectives[0].measure, Ratio) else same_integer
    return ACCEPTED if is_same(expected, got) else wrong(f"the best value is {expected}, not {short(got)}")


def _check_number(task: Task, expected: str, got: str, budget: Budget, contest: bool) -> Verdict:
    base = task.board.base
    if not set(got) <= set(DIGITS[:base]):
        return wrong(f"{short(got)} is spelled by no legal walk")
    if same_integer(expected, got):
        # The contest prints a walk's own digits. Elsewhere the plain value is right too.
        if got == expected or (not contest and got[0] != "0") or oracle.walk_spelling(task, got, budget):
            return ACCEPTED
        return wrong(f"no legal walk spells {short(got)}: the value is right, but not the number of leading zeros")
    if contest and got == "0":
        return wrong(f"0 says that there is no answer, but a legal walk spells {short(expected)}")
    remainders = [rule for rule in task.rules if isinstance(rule, NumberRemainder)]
    broken = [rule for rule in remainders if as_integer(got, base, rule.modulus) != rule.remainder]
    faults = [rule.words.removeprefix("it ") for rule in broken[:1]]
    try:
        if oracle.walk_spelling(task, got, budget.at_most(_EXPLAINING_SECONDS)) is None:
            faults.insert(0, "is spelled by no legal walk")
    except LimitReached:
        faults = faults or [f"is not the best value, {short(expected)}"]
    if faults:
        return wrong(f"{short(got)} {', and '.join(faults)}")
    maximize = task.objectives[0].maximize
    if (as_integer(got, base) > as_integer(expected, base)) == maximize:
        raise EngineFault(f"the legal number {short(got)} beats the supposed optimum {short(expected)}")
    return wrong(f"{short(got)} is legal, but {short(expected)} is {'bigger' if maximize else 'smaller'}")


def _legal_path(task: Task, text: str, is_wanted: Callable[[Path], bool]) -> Path | Verdict:
    """Of the paths that the text may stand for: a legal one that is wanted, or else a legal one, or else why not."""
    legal = None
    verdicts: list[Verdict] = []
    try:
        for path in readings(task, text):
            origin = "" if verdicts else as_read(task.board.whole, text, path)
            if task.board.closed and task.fault(path[::-1]) is None:
                path = path[::-1]
            if fault := task.fault(path):
                verdicts = verdicts or [wrong(f"{origin}the path is not legal: {fault}")]
                continue
            legal = task.as_listed(path)
            if is_wanted(legal):
                break
    except Unreadable as error:
        verdicts = [malformed(str(error))]
    except OffTheGrid as error:
        verdicts = [wrong(str(error))]
    return legal or verdicts[0]


def check_is_best(task: Task, path: Path, best: Path | None) -> Finding:
    board = task.board
    for stage, objective in enumerate(task.objectives, 1):
        if best is None or objective.score(board, path) > objective.score(board, best):
            raise EngineFault("the path that was to be checked is legal, and beats the supposed optimum")
        if objective.score(board, best) > objective.score(board, path):
            given, right = (short(str(objective.shown(board, each))) for each in (path, best))
            which = f" in objective {stage}" if len(task.objectives) > 1 else ""
            word = "bigger" if objective.maximize else "smaller"
            return Finding(wrong(f"the path is legal and is worth {given}{which}, but {right} is {word}"), best)
    return Finding(ACCEPTED)


def check_every_path(task: Task, output: str, budget: Budget, optimal: bool) -> Finding:
    """The output is every path, or every best path, one to a line, in any order."""
    if optimal and task.objectives and (best := oracle.best_by_default(task, budget)):
        task = task.tied_with(best)
    lines = split_answers(output, task.board)
    if lines == [NO_PATH]:
        lines = []
    seen: set[Path] = set()
    repeated = []
    for number, line in enumerate(lines, 1):
        budget.check()
        path = (
            _legal_path(task, line, lambda path: task.identity(path) not in seen) if line else malformed("it is blank")
        )
        if isinstance(path, Verdict):
            return Finding(placed(path, f"line {number}"))
        if task.identity(path) in seen:
            repeated.append(line)
        seen.add(task.identity(path))
    total = oracle.count(task.with_objectives(), budget).total
    if total < len(seen):
        raise EngineFault(f"{len(seen)} legal paths were given, but only {total} were counted")
    faults = [_naming(len(repeated), "repeated", repeated)] if repeated else []
    if total > len(seen):
        faults.append(_naming(total - len(seen), "missing", _missing(task, seen, total - len(seen), budget)))
    return Finding(wrong(". ".join(faults)) if faults else ACCEPTED)


def _missing(task: Task, seen: set[Path], count: int, budget: Budget) -> list[str]:
    named = []
    for path in oracle.each_path(task, budget):
        if task.identity(path) not in seen:
            named.append(write_line(task.board, path))
            if len(named) == min(count, _MOST_NAMED):
                return named
    raise EngineFault("more paths were counted than can be listed")


def _naming(count: int, fault: str, lines: Sequence[str]) -> str:
    named = "; ".join(short(line.replace("\n", " / "), 200) for line in lines[:_MOST_NAMED])
    more = "; ..." if count > _MOST_NAMED else ""
    return f"{plural(count, 'path is', 'paths are')} {fault}: {named}{more}"
