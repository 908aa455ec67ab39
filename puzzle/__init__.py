"""A puzzle's keys, which of them go together, and the task that they stand for."""
