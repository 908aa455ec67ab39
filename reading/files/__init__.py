"""From bytes to clean, numbered lines."""
