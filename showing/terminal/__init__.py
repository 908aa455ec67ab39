"""Drawings in plain text."""
