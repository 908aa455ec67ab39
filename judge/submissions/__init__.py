"""What is judged: a command, a source file or a Python function."""
