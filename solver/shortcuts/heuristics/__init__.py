"""Ways to a good path, which prove nothing themselves: first paths, windows, and mending a relaxation's path."""
