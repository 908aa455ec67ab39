"""Gridwalk beside its peers, on the same seeded inputs, with answers compared.

    python bench/run.py [PART...]

It prints Markdown tables, and the parts `sides` and `pairings` draw the plots in docs/. It needs g++.
With BASELINE set to another release's `gridwalk` program, the part `baseline` compares the two.
"""

import sys

from gridwalk.bench.contest import against_search, counts, large, plain, sides, small, tours
from gridwalk.bench.genres import genres
from gridwalk.bench.hints import hints, levels
from gridwalk.bench.mutants import mutants
from gridwalk.bench.narrow import narrow
from gridwalk.bench.objectives import formulas, pairings, shortest
from gridwalk.bench.pairs import pairs
from gridwalk.bench.process import baseline, judging, judging_at_size, refusals
from gridwalk.bench.rare_faults import catching
from gridwalk.bench.remainders import remainders
from gridwalk.bench.scale import growth, lists, mazes, ties
from gridwalk.bench.shortcuts import shortcuts
from gridwalk.bench.tables import heading
from gridwalk.bench.walks import walks

_CLASSIC = (small, large, growth, ties, lists, mazes, against_search, tours, counts, plain)
_OTHERS = (
    remainders,
    formulas,
    shortest,
    walks,
    shortcuts,
    narrow,
    pairings,
    genres,
    pairs,
    hints,
    levels,
    refusals,
    judging,
    judging_at_size,
    catching,
    mutants,
    baseline,
    sides,
)
PARTS = {part.__name__: part for part in (*_CLASSIC, *_OTHERS)}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(PARTS):
        raise SystemExit(f"unknown part {min(unknown)}; choose from {', '.join(PARTS)}")
    if sys.argv[1:] != ["sides"]:
        heading("work", "target", "measured", "met")
    for name, part in PARTS.items():
        if name in sys.argv[1:] or not sys.argv[1:]:
            part()
