"""The frontier sweep: dynamic programming across a narrow board, a cell at a time.

`order` lays out the cells, `frontier` has the states, `plan` turns the rules into totals, and `passes` adds them up.
"""
