"""The `search` engine: exhaustive search in plain Python, the second opinion on CP-SAT.

It starts from the whole board, and shares no shortcut, no model and not even the staged loop with the other engines.
"""
