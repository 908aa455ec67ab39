"""Tables of the best walks under a cap, and the depth-first search that they cut."""
