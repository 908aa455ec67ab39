"""Hints. They know no rule: what follows is asked of the plain CP-SAT model."""
