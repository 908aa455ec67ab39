"""Gridwalk."""
