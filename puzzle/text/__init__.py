"""The forms in which users write the value of each key. `Puzzle` reads its keys with these, so they know no puzzle."""
