"""Every shortcut, in the order in which they are tried. Nothing else outside their folder knows them.

Take any entry away, or all of them, and every answer stays the same. `bench/shortcuts.py` shows that each is missed.
"""

from gridwalk.solver.shortcut import Counter, Shortcut
from gridwalk.solver.shortcuts.counting import diagram
from gridwalk.solver.shortcuts.digits import longest, stages
from gridwalk.solver.shortcuts.heuristics import first_paths, relaxation, windows
from gridwalk.solver.shortcuts.reductions import corridors, direction, flows, numberlink
from gridwalk.solver.shortcuts.sweep import shortcut as sweep
from gridwalk.solver.shortcuts.tables import walk_table
from gridwalk.solver.shortcuts.walks import best_walk, dp, reach, stops, subsets

SHORTCUTS = [
    Shortcut("taut paths", is_for_large_boards=False, solve=numberlink.solve, paths=numberlink.paths),
    Shortcut("stops", is_for_large_boards=False, solve=stops.solve),
    Shortcut("dp", is_for_large_boards=False, solve=dp.solve, paths=dp.paths, ties=dp.ties),
    Shortcut("digits", is_for_large_boards=False, optimise=stages.optimise_number),
    Shortcut("reach", narrow=reach.within_reach),
    Shortcut("best walk", solve=best_walk.solve, start=best_walk.bound, ties=best_walk.ties),
    Shortcut("first paths", start=first_paths.offer_one),
    Shortcut("legal walks", narrow=best_walk.where_walks_go),
    Shortcut("longest", start=longest.length_by_length),
    Shortcut("walk table", start=walk_table.start),
    Shortcut("sweep", is_for_large_boards=False, start=sweep.start, front=sweep.front),
    Shortcut("subsets", is_for_large_boards=False, start=subsets.start),
    Shortcut("relaxation", start=relaxation.solve_relaxed),
    Shortcut("windows", start=windows.start),
    Shortcut("corridors", is_for_large_boards=False, build=corridors.build),
    Shortcut("flows", tighten=flows.add_flows),
    Shortcut("direction", tighten=direction.fix_direction),
]
COUNTERS = [
    Counter("sweep", sweep.obstacle, sweep.count),
    Counter("graphillion", diagram.obstacle, diagram.count, diagram.drawn),
]
