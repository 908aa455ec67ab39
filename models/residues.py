"""Which remainders a sum can leave when its terms are picked from a stock of cells."""

from collections.abc import Sequence
from functools import lru_cache
from math import gcd
from operator import itemgetter

from gridwalk.models.basics.ranges import Congruence
from gridwalk.models.rules.rule import Demands, Residues
from gridwalk.models.task import Task

Pick = tuple[tuple[int, ...], int]
"""How many cells there are of each remainder, and how many of them all are to be taken."""

_LARGEST_MODULUS, _LARGEST_JOINT_MODULUS = 36, 300
_MOST_PICKS = 12


def small_congruence(demands: Demands) -> Congruence:
    """One congruence that is cheap to reason about. Modulo 1, where there is none, always holds."""
    return next((c for c in demands.congruences if c.modulus <= _LARGEST_MODULUS), Congruence(modulus=1))


def joint_residues(task: Task) -> Residues:
    """That congruence and those of other weights as one, where their moduli have no common factor."""

    def join() -> Residues:
        congruence = small_congruence(task.demands)
        weights = task.board.values
        modulus = congruence.modulus
        remainder = congruence.remainder
        for others, more, left in task.demands.residues:
            if gcd(modulus, more) == 1 and modulus * more <= _LARGEST_JOINT_MODULUS:
                weights = [more * mine + modulus * other for mine, other in zip(weights, others, strict=True)]
                modulus, remainder = modulus * more, more * remainder + modulus * left
        return Residues([weight % modulus for weight in weights], modulus, remainder % modulus)

    return task.board.cached((task.rules, "residues"), join)


def by_colour(steps: int, head: int, colours: Sequence[int] | None) -> list[int]:
    """How many cells of each colour so many steps from the head enter. Without colours, all are of the first."""
    if not colours:
        return [steps, 0]
    same, other = steps // 2, (steps + 1) // 2
    return [other, same] if colours[head] else [same, other]


@lru_cache(maxsize=2**14)
def can_leave(wanted: int, picks: tuple[Pick, ...]) -> bool:
    """Can the picks together add up to this remainder? False is certain, and True may be too hopeful."""
    modulus = len(picks[0][0])
    sums = {0}
    for stock, take in picks:
        sums = {(a + b) % modulus for b in _remainders(stock, take) for a in sums}
    return wanted % modulus in sums


@lru_cache(maxsize=2**14)
def _remainders(stock: tuple[int, ...], take: int) -> frozenset[int]:
    modulus = len(stock)
    size = sum(stock)
    if not 0 <= take <= size:
        return frozenset()
    if 2 * take > size:
        everything = sum(left * count for left, count in enumerate(stock))
        return frozenset((everything - skipped) % modulus for skipped in _remainders(stock, size - take))
    if take > _MOST_PICKS:
        present = [left for left, count in enumerate(stock) if count]
        stride = gcd(modulus, *(left - present[0] for left in present))
        return frozenset(range(take * present[0] % stride, modulus, stride))
    reached = {(0, 0)}
    for left, count in filter(itemgetter(1), enumerate(stock)):
        reached = {
            (taken + more, (total + more * left) % modulus)
            for taken, total in reached
            for more in range(min(count, take - taken) + 1)
        }
    return frozenset(total for taken, total in reached if taken == take)
