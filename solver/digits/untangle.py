"""Bringing a cover closer to one path, so that a small window is enough for CP-SAT to finish it."""

import random
from contextlib import suppress

from gridwalk.models.board import distances
from gridwalk.solver import tuning
from gridwalk.solver.budget import Budget
from gridwalk.solver.digits.cover import Cover
from gridwalk.solver.digits.deduce import tighten
from gridwalk.solver.digits.partial_path import EXIT, Contradiction, Links, PartialPath


def untangle(partial: PartialPath, edges: Links, budget: Budget) -> tuple[Links, list[int]]:
    """A cover with few faults, and the cells at which they are. `Contradiction` proves that there is no path."""
    guess, edges = _choose_skips(partial, edges, budget)
    cover = Cover(guess, edges)
    rings = _merge_rings(cover, budget)
    halves = [cell for cell, others in cover.chosen.items() if 0 < len(others) < guess.degree(cell)]
    return cover.edges(), [cell for cell in [*halves, *(c for ring in rings for c in ring)] if cell != EXIT]


def _choose_skips(partial: PartialPath, edges: Links, budget: Budget) -> tuple[PartialPath, Links]:
    """A cover may give a cell one edge, or skip cells of the wrong remainder. So try each skip for real.

    Until the first guess holds, a refuted skip is a fact about the partial path itself.
    """
    current = partial
    while short := [cell for cell in current.links.keys() - current.needed if len(edges[cell]) < 2]:
        cell = min(short, key=lambda cell: len(edges[cell]))
        with suppress(Contradiction):
            trial = current.copy()
            trial.drop([cell])
            current, edges = trial, tighten(trial, edges, budget)
            continue
        trial = current if current is partial else current.copy()
        try:
            trial.need([cell])
            current, edges = trial, tighten(trial, edges, budget)
        except Contradiction:
            if current is partial:
                raise
            break
    return current, edges


def _merge_rings(cover: Cover, budget: Budget) -> list[set[int]]:
    """Exchanges edges across a ring's rim, at random, keeping each change that leaves no more rings than before."""
    rng, links = random.Random(0), cover.partial.links
    rings, idle = _rings(cover), 0
    while rings and idle < tuning.UNTANGLING_PATIENCE:
        budget.check()
        idle += 1
        ring = rng.choice(rings)
        rim = [(a, b) for a in ring for b in links[a] if b not in ring]
        with suppress(Contradiction):
            flipped = cover.exchange(*rng.choice(rim))
            after = _rings(cover)
            if len(after) > len(rings):
                for a, b in flipped:
                    cover.flip(a, b)
                continue
            rings, idle = after, 0 if len(after) < len(rings) else idle
    return rings


def _rings(cover: Cover) -> list[set[int]]:
    """The pieces of the cover that the head does not reach."""
    seen = set(distances([cover.partial.head], cover.chosen))
    rings = []
    for cell, others in cover.chosen.items():
        if others and cell not in seen:
            rings.append(set(distances([cell], cover.chosen)))
            seen |= rings[-1]
    return rings
