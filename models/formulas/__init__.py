"""Formulas. `parsing` turns text into a checked `tree`, which is never run as code.

`plain` works a tree out on one path, and is what every answer is checked with. `lowering` turns it into integers alone,
for `spans`, for `arrays` (many steps at once), and for CP-SAT in `encodings/formulas.py`.
"""
