"""Numbers that are read off a path. An objective is a measure and a direction; a `Bound` makes one a rule."""
