"""What a puzzle is, and how each part of it is stated: in plain Python, and to CP-SAT. No solver is imported here."""
