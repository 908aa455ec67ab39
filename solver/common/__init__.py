"""What every engine uses: its budget, its best path so far, and the constants that steer it."""
