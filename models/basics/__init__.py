"""What everything else builds on: errors, limits, grids and ranges."""
