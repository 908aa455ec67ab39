"""Answers in words, on a terminal and in pictures."""
