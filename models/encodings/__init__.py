"""What rules and measures build their CP-SAT encodings from.

The path must determine every helper variable, or listing would find it more than once.
"""
