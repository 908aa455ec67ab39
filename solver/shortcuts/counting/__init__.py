"""Ways to count paths without listing them. Each says what stops it from taking a task."""
