"""Setting a new puzzle with exactly one solution. It knows no genre's rules."""
