"""A class for each rule, with its plain check and its CP-SAT encoding side by side."""
