"""A problem, put together from its file: its cases, their answers, and how both are written."""
