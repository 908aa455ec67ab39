"""Checking outputs, running programs, and generating and shrinking inputs."""
