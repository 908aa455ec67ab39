"""From a task to a path. `cpsat` is the model, `search` the second opinion, and `shortcuts` all that only helps.

`engines.py` chooses among them.
"""
