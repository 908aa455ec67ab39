"""Formulas. `parsing` turns text into a checked tree, and `translation` turns that into a measure. Nothing is run."""
