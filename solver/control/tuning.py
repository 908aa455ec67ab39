"""The thresholds by which the engines choose a route. None of them can change an answer.

Allowances count work, not seconds, so that a busy machine takes the same route. A million of work is about a second
on the machine of docs/performance.md.
"""

LARGE_CELLS = 64  # on a smaller board CP-SAT needs no help

FIRST_TURN, TURN_GROWTH = 2_000_000, 4  # of each method in a portfolio

WIDE_STATE = 100_000  # on a cycle of arcs, CP-SAT may creep through a state's whole domain, a unit at a time
STEPS_FOR_A_WIDTH = 100  # so many steps show how fast a state grows

# CP-SAT's rounds
WORK_IN_A_DETERMINISTIC_SECOND = 2_000_000  # CP-SAT's own measure leaves out much of what the circuit does
FIRST_ROUND = 30_000  # enough for most small models; each later round has three times the last
FIRST_ROUND_A_VARIABLE = 50
OVERTIME = 4  # a restart forgets what was learnt, so beside a helper a round may run this many times as long
BRIEF_ROUND = 100_000  # so short a solve runs in the caller's thread
FEW_VARIABLES = 2000  # but a larger model is slow to load under any allowance
NARROW_DOMAIN = 10_000  # and on a wider one, propagation may overrun its allowance by seconds
BATCH = 3000  # a listing keeps a clause for each path, and slows down beyond so many

# The best walk
WALK_STATES_A_CELL = 1000  # with the rules' memories. Beyond that CP-SAT is quicker, unless it is given a state
CROSSING_STATES_A_CELL = 100  # also remembering the cells that a walk has entered twice, which often fails
CROSSING_ROUNDS = 5
ARCS_FOR_SCIPY = 400_000  # Dijkstra in Python on so many takes as long as importing SciPy
ARCS_FOR_LOADED_SCIPY = 1500  # and on so many, as long as calling it
STATES_BEFORE_A_TOUR = 100_000  # with fewer, unfolding which stops are done is quicker than loading OR-Tools

# Walk tables and multipliers
TABLE_ENTRIES = 30_000_000  # 4 bytes each
STEPS_A_SLICE = 5000  # of the search that a table cuts
SLICES_BEFORE_MULTIPLIERS = 15  # most searches have ended by then, and multipliers cost about as much
LAGRANGIAN_ENTRIES = 1_000_000  # a table is filled in every round
LAGRANGIAN_ROUNDS = 200
LAGRANGIAN_PATIENCE = 6  # rounds without a better bound, before the steps are made smaller
LAGRANGIAN_MOMENTUM = 0.6
HEAD_START = 300_000  # for the table's search alone, as it often ends before a model could be built
TABLE_SHARE = 0.85  # of the helpers' work; windows get the rest

# The frontier sweep
SWEEP_CELLS = 30  # on a smaller board CP-SAT is as quick
SWEEP_WIDTH = 15  # cells, on average. A wider board is not even looked at
SWEEP_STATES = 2_000_000  # after any one cell
SWEEP_BYTES = 900 * 2**20
SWEEP_STATES_A_WORK = 5
SWEEP_ENTRIES_A_WORK = 100
SWEEP_WORK_A_CALL = 4
SWEEP_AT_ONCE = 1_500_000  # of work. A longer sweep runs beside CP-SAT
SWEEP_TALLYING = 30_000_000  # of work. Graphillion's diagrams share what a longer count would repeat for each value
SWEEP_SHARE = 5  # of the helpers' work, as it is sure to end

# Dynamic programming over sets of cells
SUBSET_CELLS = range(20, 50)  # CP-SAT is quick on fewer, and on more the sets are too many
SUBSET_HEAD_START = 1_500_000
SUBSET_STATES = 12_000_000  # 32 bytes each, and as much again for the last layer's work

# Windows and relaxation
WINDOW_SIDE = 6  # at first. It grows while CP-SAT finishes in time
WINDOW_WORK = 80_000
CLOSE_TO_THE_BOUND = 0.005  # what is missing then is seldom inside one window
WINDOWS_AHEAD = 8  # without long division, for each with it
RELAXED_WORK = 2_500_000
TIES_WORK, MOST_TIES = 10_000_000, 200  # for meeting a remainder by chance, among the paths that tie without it
MENDING_SIDES = (5, 5, 6, 6, 6, 8, 8, 9)  # of the windows in which a digit stage meets a remainder
FLOW_CELLS = 6  # each cell to visit costs a copy of every arc

# The number's stages
OPENINGS_A_CELL = 4  # ways to the first digit that are tried one by one, before one model takes them all
MOST_REFUSALS = 4  # of such openings by CP-SAT
FEW_DIGITS = 8  # among zeros, so that the runs between them are nearly shortest ways
TIED_CELLS = 200_000  # each tied prefix holds a partial path of the whole board
MOSTLY = 0.88  # the share of one digit, from which on too many prefixes tie to be worth taking one by one
TIES_AMONG_EQUALS = 8
SIDES_CELLS = 4  # the fewest on which the two sides of a path are kept apart
RELAXATION_CELLS = 121  # on a smaller board the whole model is quicker than the relaxation of the early part
RELAXED_PREFIXES = 3  # prefixes that fail, before the whole model is asked
RELAXATION_PLACES = 12  # a cell, on average, at which it may stand. With more, the relaxation is no longer small
RUN_PATIENCE = 10  # digits that fail to end a run, before the run is settled whole
RUN_PATIENCE_CELLS = 250  # on a larger board that takes longer, so the patience grows too
RADII = (2, 4, 8)  # of the windows round what a question changes
SMALL_PARTIAL = 50  # cells. The whole question is then as quick as a window
NEAR_EXCHANGES = range(12, 400, 12)  # the vertices that each may look at. A far one may be impossible, and read all
FAR_EXCHANGES = [10**9] * 200  # after the matching test, every edge that is left has an exchange
DIGIT_TABLE_ENTRIES = 400_000
DIGIT_TABLE_WORK = 1_000_000  # more where there is a sum to meet or cells to visit, which the other stages see less of
DIGIT_TABLE_WORK_FOR_A_SUM, DIGIT_TABLE_WORK_FOR_CELLS = 20_000_000, 5_000_000
ENDINGS = 8  # that are solved one by one
RANKED_CELLS, RANKING_WORK = 150, 4_000_000  # the last cells, in which the best multiple is sought down the ranking
NEEDED_CELLS = 6  # whose every order is tried for a bound
LONGEST_WORK, LONGEST_CELLS = 5_000_000, 2500  # for the longest path, length by length
FIRST_PATHS = 40  # stretched paths that are tried against the rules

# Listing
LISTING_CELLS = 2500  # so far the search beats CP-SAT
LISTING_CELLS_WITH_RULES = 42
LISTING_CELLS_WITH_A_SUM = 25
LISTING_CELLS_UNFIT_FOR_CPSAT = 49
ENDING_CELLS, ENDINGS_KEPT = 12, 30_000  # the ways through so few cells are kept, for so many such rooms

# Counting
FIRST_COUNT = 600_000  # a counter's cost does not fall with the number of paths, and listing's does
FEW_PATHS_WORK, FEW_PATHS_CELLS = 2_000_000, 1000
SEARCH_HEAD_START = 500_000  # before it must keep pace with CP-SAT's listing
A_LISTED_PATH = 400  # the work of CP-SAT's listing for each
SHORT_WALKS, SHORT_WALKS_CELLS = 300_000, 100  # a diagram grows with the board's width, however short the paths
