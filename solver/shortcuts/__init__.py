"""Shortcuts only help CP-SAT. One may offer a legal path, and may cap what any path can score.

If the two meet, the stage is proved. A shortcut knows a measure only by its weights, and a rule only by its demands
and its memory. A rule that it does not know, it leaves out, which can only weaken its bound.
"""
